nearest_patch(X, Y) :-
    pos(Here, There) &
    .findall(patch(math.abs(A - Here) + math.abs(B - There), A, B), berries(A, B) & not claimed(A, B), Patches) &
    .min(Patches, patch(_, X, Y)).

!gather.

+!gather : carrying & camp(X, Y) <- !reach(X, Y); drop; !gather.
+!gather : nearest_patch(X, Y) <-
    +claimed(X, Y); .broadcast(tell, claimed(X, Y));
    !reach(X, Y); !pick(X, Y); !gather.
+!gather : size(Width, Height) <-
    !explore(math.floor(math.random(Width)), math.floor(math.random(Height))); !gather.

+!reach(X, Y) : pos(X, Y).
+!reach(X, Y) <- step_towards(X, Y); !reach(X, Y).

// A teammate may have been quicker.
+!pick(X, Y) : sees(X, Y) <- pick; !forget(X, Y).
+!pick(X, Y) <- !forget(X, Y).
+!forget(X, Y) <- .abolish(berries(X, Y)); .broadcast(tell, picked(X, Y)).

// A walk ends as soon as there is something to fetch, or where a rock is in the way.
+!explore(X, Y) : pos(X, Y) | nearest_patch(_, _).
+!explore(X, Y) <- step_towards(X, Y); !explore(X, Y).
-!explore(_, _).

+sees(X, Y) : not berries(X, Y) <- +berries(X, Y); .broadcast(tell, berries(X, Y)).
+picked(X, Y) <- .abolish(berries(X, Y)).

// How its beliefs and goals read in English.
{ reads(pos(X, Y), "I am at X, Y") }
{ reads(camp(X, Y), "the camp is at X, Y") }
{ reads(size(Width, Height), "the valley is Width by Height") }
{ reads(carrying, "I am carrying berries") }
{ reads(sees(X, Y), "I see berries at X, Y") }
{ reads(berries(X, Y), "there are berries at X, Y") }
{ reads(nearest_patch(X, Y), "the nearest patch is at X, Y") }
{ reads(claimed(X, Y), "the patch at X, Y is claimed") }
{ reads(picked(X, Y), "the patch at X, Y is picked") }
{ reads(reach(X, Y), "to reach X, Y") }
{ reads(explore(X, Y), "to explore towards X, Y") }
{ reads(step_towards(X, Y), "to step towards X, Y") }
{ reads(pick(X, Y), "to pick the patch at X, Y") }
{ reads(forget(X, Y), "to forget the patch at X, Y") }
