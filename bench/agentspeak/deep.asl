// Not a tail call: every level waits for the one below it.
depth(0, 0).
depth(N, D) :- N > 0 & depth(N - 1, Below) & D = Below + 1.

!main.
+!main : depth(1000000, D) <- .print("RESULT deep ", D).
