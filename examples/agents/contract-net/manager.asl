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
