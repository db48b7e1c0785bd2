// .intend enumerates every goal on an intention's stack, not one goal per intention.
!a.
+!a <- !b; .stopMAS.
+!b <- .findall(G, .intend(G), L); .print(L).
