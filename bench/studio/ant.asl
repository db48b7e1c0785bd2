!roam.
+!roam : pos(X, Y) & cell(X, Y, food) <- eat; !!roam.
+!roam <- wander; !!roam.

+cell(X, Y, food) <- +food(X, Y).
+cell(X, Y, wall) <- +wall(X, Y).
