// Single-minded commitment written out by hand.
!main.
+!main <-
    !!errand; .wait(fetching);
    +smashed; .wait(150);
    if (.desire(beer)) { .print("still committed"); } else { .print("no longer committed"); }
    .stopMAS.
+!errand <- !beer; .print("goal returned").
-!errand <- .print("goal failed").
+!beer : beer.
+!beer <- .print("fetching"); +fetching; .wait(never); ?beer.
+beer <- .succeed_goal(beer).
-!beer <- !!beer.
+!beer <- !!beer.
+smashed <- .fail_goal(beer).
