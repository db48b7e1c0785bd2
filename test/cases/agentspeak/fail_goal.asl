// In the stack g0 > g1 > g2: which failure plan does .fail_goal(g1) reach?
!main.
+!main <-
    !!g0; .wait(deep);
    .fail_goal(g1);
    .wait(handled); .wait(150);
    !!h0; .wait(deep_h);
    .fail_goal(h1);
    .wait(handled_h); .wait(150);
    .print("end");
    .stopMAS.
+!g0 <- .print("g0"); !g1; .print("g4").
+!g1 <- .print("g1"); !g2.
+!g2 <- .print("g2"); +deep; .wait(never).
-!g2 <- .print("handler of g2"); +handled.
-!g0 <- .print("handler of g0"); +handled.
// The same again, now with a handler on the failed goal itself.
+!h0 <- !h1; .print("h0 continues").
+!h1 <- +deep_h; .wait(never).
-!h1 <- .print("handler of h1"); +handled_h.
-!h0 <- .print("handler of h0"); +handled_h.
