!register.

+!register <- .df_register(contractor).

+!bid(_) : asleep.
+!bid(Job)[source(Manager)] : rate(Job, Price) <- .send(Manager, tell, offer(Job, Price)).
+!bid(Job)[source(Manager)] <- .send(Manager, tell, refusal(Job)).

+!carry_out(Job)[source(Manager)] <- .wait(200); .send(Manager, tell, done(Job)).

+lost(Job) <- .print("lost ", Job).

// How its beliefs and goals read in English.
{ reads(asleep, "I am asleep") }
{ reads(rate(Job, Price), "I charge Price for Job") }
{ reads(lost(Job), "I have lost the contract for Job") }
{ reads(bid(Job), "to bid for Job") }
{ reads(paint(Thing), "to paint the Thing") }
{ reads(mend(Thing), "to mend the Thing") }
