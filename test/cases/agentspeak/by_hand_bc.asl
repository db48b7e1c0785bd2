// Blind commitment written out by hand.
!main.
+!main <-
    !!errand; .wait(150);
    if (.desire(beer)) { .print("still committed"); } else { .print("no longer committed"); }
    +shop_open; .wait(150);
    if (beer) { .print("got beer"); }
    .stopMAS.
+!errand <- !beer; .print("goal returned").
+!beer : beer.
+!beer : shop_open <- .print("buying"); +beer; ?beer.
+beer <- .succeed_goal(beer).
-!beer <- !!beer.
+!beer <- !!beer.
