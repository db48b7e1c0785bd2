// A suspended goal remains a desire, and a suspended meta-event fires.
// Jason 3.3.2 fires the meta-event twice and the thread gives no count, so this records only that it fired.
!t.
+!walk <- .wait(5000).
+!t <-
    !!walk; .wait(100); .suspend(walk);
    if (.desire(walk)) { .print(desired) } else { .print(lost) }
    .wait(100);
    if (saw(suspended)) { .print(suspended) } else { .print(no_meta_event) }
    .stopMAS.
^!walk[state(S)] <- +saw(S).
