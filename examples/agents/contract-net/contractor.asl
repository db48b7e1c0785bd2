!register.

+!register <- .df_register(contractor).

+!bid(_) : asleep.
+!bid(Job)[source(Manager)] : rate(Job, Price) <- .send(Manager, tell, offer(Job, Price)).
+!bid(Job)[source(Manager)] <- .send(Manager, tell, refusal(Job)).

+!carry_out(Job)[source(Manager)] <- .wait(200); .send(Manager, tell, done(Job)).

+lost(Job) <- .print("lost ", Job).
