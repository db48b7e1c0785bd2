!evening.

+!evening <-
    .wait(150);
    !ask("A beer, please.");
    .wait({ +has(beer) });
    .wait(50);
    !ask("Thank you. Another, please.");
    .wait({ +hears(clink) });
    .wait(150);
    .print("Never mind.");
    .send(robot, unachieve, serve(beer));
    .wait(1500);
    .stopMAS.

+!ask(Words) <- .print(Words); .send(robot, achieve, serve(beer)).

// How its beliefs and goals read in English.
{ reads(hears(Sound), "I hear Sound") }
{ reads(evening, "to spend the evening") }
