// Arity, strings and lists survive being sent in a message.
!t.
+!t <-
    .my_name(Me);
    .send(Me, achieve, pour("ale", 2)); .wait(poured);
    .send(Me, achieve, carry([a, b])).
+!pour(D, N) <- .print(D, " ", N); +poured.
+!carry(L) <- .length(L, N); .print(N); .stopMAS.
