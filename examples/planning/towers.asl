// Twelve blocks in three towers are to become one tower, in alphabetical order. No plan says how.
on(c, k). on(k, a). on(a, h). on(h, table). clear(c).
on(f, b). on(b, l). on(l, e). on(e, table). clear(f).
on(j, d). on(d, i). on(i, g). on(g, table). clear(j).

@[deletes([on(X, From), clear(To)]), adds([on(X, To), clear(From)]), cost(2)]
+!stack(X, To) : clear(X) & on(X, From) & clear(To) & X \== To & X \== table & To \== table
    <- .apply_effects.

@[deletes([on(X, From)]), adds([on(X, table), clear(From)])]
+!put_down(X) : clear(X) & on(X, From) & From \== table <- .apply_effects.

!build.
+!build <-
    .achieve(on(a, b) & on(b, c) & on(c, d) & on(d, e) & on(e, f) & on(f, g) &
             on(g, h) & on(h, i) & on(i, j) & on(j, k) & on(k, l));
    .print("The tower stands.").

// How its beliefs and goals read in English.
{ reads(stack(X, To), "to stack X on To") }
