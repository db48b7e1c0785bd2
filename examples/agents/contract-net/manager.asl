+!contract(Job)
    <- .wait(10); // for the contractors to register
       .df_search(contractor, Contractors);
       .send(Contractors, achieve, bid(Job));
       .wait(answered(Job, .length(Contractors)), 500, _);
       !award(Job).

answered(Job, Count) :- .count(offer(Job, _)[source(_)] | refusal(Job)[source(_)], Count).

+!award(Job) : .setof(bid(Price, Who), offer(Job, Price)[source(Who)], [bid(Best, Winner) | Others])
    <- .print(Job, " goes to ", Winner, " for ", Best);
       .send(Winner, achieve, carry_out(Job));
       for (.member(bid(_, Loser), Others)) { .send(Loser, tell, lost(Job)) }.
+!award(Job) <- .print("nobody bid for ", Job).

+done(Job)[source(Who)] <- .print(Who, " has finished ", Job).

// How its beliefs and goals read in English.
{ reads(offer(Job, Price), "there is an offer of Price for Job") }
{ reads(refusal(Job), "there is a refusal of Job") }
{ reads(answered(Job, Count), "Count contractors have answered about Job") }
{ reads(.setof(_, _, _), "there are bids") }
{ reads(contract(Job), "to find a contractor for Job") }
{ reads(paint(Thing), "to paint the Thing") }
{ reads(mend(Thing), "to mend the Thing") }
