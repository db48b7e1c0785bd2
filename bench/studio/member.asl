count(0).
!work.
+!work : count(N) <-
    -+count(N + 1);
    .send(keeper, achieve, note(1 + math.floor(math.random(10000)), N));
    .wait(10);
    !work.
