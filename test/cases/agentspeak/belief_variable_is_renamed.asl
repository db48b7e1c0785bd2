// A variable stored in a belief is not the plan's variable of the same name.
wish(drink(X)).
!t.
+!t <-
    X = beer; ?wish(W);
    if (.ground(W)) { .print(captured(W)) } else { .print(still_open) }
    W = drink(tea); .print(W, " ", X);
    .stopMAS.
