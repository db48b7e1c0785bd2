// A robot that follows plans, finds plans where none is written, looks when it needs to know,
// and does what is most rewarding when nobody needs it.

door(lounge, hall). door(hall, kitchen). door(hall, study). door(study, kitchen). door(hall, pantry).
store(crate, pantry). store(fridge, kitchen).

{ begin derive }
passage(A, B) :- (door(A, B) | door(B, A)) & not jammed(A, B) & not jammed(B, A).
{ end }

!potter.

// It wants: with no request, it looks four actions ahead and does the best.
+!potter <- .deliberate(_, 4); !potter.

// It commits. The context needs holds(Store, Thing), which it may have to find out.
+!serve(Thing) <- .drop_desire(potter); .print("Coming."); !fetch(Thing); !!potter.
+!fetch(Thing) : holds(_Store, Thing) <- .achieve(served(Thing)); -served(Thing).
+!fetch(Thing) <- .print("There is no ", Thing, ".").

// Cancelling is not failing.
^!serve(_)[state(dropped)] <- .print("Then I will put it back."); .achieve(empty_handed); !!potter.

// It wonders: this runs when a query needs what it does not yet know.
@look[to_know]
+?holds(Store, Thing) : store(Store, Room) <-
    .print("Is there ", Thing, " in the ", Store, "?");
    .achieve(at(Room));
    look(Store, Thing).

// What it can do. A label says what to expect, and a body what really happens.
@go[deletes([at(A)]), adds([at(B)]), value(-0.5)]
+!go(A, B) : at(A) & passage(A, B) <- go(B).

@take[deletes([empty_handed]), adds([carrying(Thing, Store)])]
+!take(Thing, Store) : empty_handed & at(Room) & store(Store, Room) & holds(Store, Thing) & .intend(serve(Thing)) <-
    take(Thing, Store).

@give[deletes([carrying(Thing, Store)]), adds([empty_handed, served(Thing)])]
+!give(Thing) : carrying(Thing, Store) & at(lounge) & .intend(serve(Thing)) <- give(Thing); +served(Thing).

@put_back[deletes([carrying(Thing, Store)]), adds([empty_handed])]
+!put_back(Thing, Store) : carrying(Thing, Store) & at(Room) & store(Store, Room) <- put_back(Thing, Store).

@dust[deletes([dusty(Room)]), value(3)]
+!dust(Room) : at(Room) & dusty(Room) <- dust(Room).

@recharge[deletes([charge(Level)]), adds([charge(100)]), value((100 - Level) / 10)]
+!recharge : at(hall) & charge(Level) & Level < 60 <- recharge.

@rest[value(0)]
+!rest <- .wait(200).

// How its beliefs and goals read in English.
{ reads(door(A, B), "a door leads from A to B") }
{ reads(passage(A, B), "there is a way from A to B") }
{ reads(jammed(A, B), "the door from A to B is jammed") }
{ reads(store(Store, Room), "Store stands in Room") }
{ reads(holds(Store, Thing), "Thing is in Store") }
{ reads(carrying(Thing, Store), "I am carrying Thing from Store") }
{ reads(charge(Level), "my charge is Level") }
{ reads(.intend(Goal), "I am intent on Goal") }
{ reads(serve(Thing), "to serve Thing") }
{ reads(look(Store, Thing), "to look in Store for Thing") }
{ reads(take(Thing, Store), "to take Thing from Store") }
{ reads(put_back(Thing, Store), "to put Thing back in Store") }
