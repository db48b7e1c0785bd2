// A repeated tell raises one event; each signal raises one and none is stored.
!t.
+!t <-
    .my_name(Me);
    .send(Me, tell, bell); .wait(100);
    .send(Me, tell, bell); .wait(100);
    .send(Me, signal, knock); .wait(100);
    .send(Me, signal, knock); .wait(100);
    .count(knock, N); .print(stored(N));
    .stopMAS.
+bell <- .print(bell).
+knock <- .print(knock).
