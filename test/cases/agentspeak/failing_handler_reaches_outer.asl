// When a failure handler itself fails, the enclosing goal's handler runs.
!serve.
+!serve <- !grab.
+!grab <- .fail.
-!grab <- .print(handler); .fail.
-!serve <- .print(outer); .stopMAS.
