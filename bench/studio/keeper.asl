// It holds 10,000 beliefs, and changes one for each report.
!fill.
@fill[atomic] +!fill <- for (.range(Key, 1, 10000)) { +entry(Key, 0) }.
+!note(Key, Value) <- -entry(Key, _); +entry(Key, Value).
