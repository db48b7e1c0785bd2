// BDG written out by hand: the retry runs as a new intention.
tries(0).
!main.
+!main <-
    !!attempt; .wait(150);
    ?tries(N); .print("tries ", N);
    if (open) { .print("door is open"); } else { .print("door is shut"); }
    .stopMAS.
+!attempt <- !open; .print("goal returned").
+!open : open.
+!open : tries(0) <- -+tries(1); .print("push"); ?open.
+!open : tries(1) <- -+tries(2); .print("pull"); ?open.
+!open : tries(2) <- -+tries(3); .print("key"); +open; ?open.
+open <- .succeed_goal(open).
-!open <- !!open.
