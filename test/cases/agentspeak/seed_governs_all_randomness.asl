// One seed governs every random primitive, including the list form of .random.
!t.
+!draw(Seed, L) <-
    .set_random_seed(Seed);
    .findall(I, .range(I, 1, 1000), Many);
    .random(Many, X); .random(Y); L = [X, Y, math.random].
+!compare(What, V, V) <- .print(What, " repeats").
+!compare(What, _, _) <- .print(What, " differs").
+!t <-
    !draw(7, [A1, A2, A3]); !draw(7, [B1, B2, B3]); !draw(8, C);
    !compare("list form", A1, B1);
    !compare("number form", A2, B2);
    !compare("math.random", A3, B3);
    !compare("another seed", [A1, A2, A3], C);
    .stopMAS.
