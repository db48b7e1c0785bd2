// In the stack g0 > g1 > g2: succeeding g1 resumes g0 at !g4.
!main.
+!main <-
    !!g0; .wait(deep);
    .succeed_goal(g1);
    .wait(finished);
    !selfish; .print("after succeeding itself");
    .succeed_goal(absent); .print("absent goal is no error");
    .stopMAS.
+!g0 <- .print("g0"); !g1; !g4; +finished.
+!g1 <- .print("g1"); !g2; .print("rest of g1").
+!g2 <- .print("g2"); +deep; .wait(never); .print("rest of g2").
+!g4 <- .print("g4").
+!selfish <- .print("selfish"); .succeed_goal(selfish); .print("rest of selfish").
