// What every model knows. They differ only in how committed they are to has(owner, beer).

started(system.time).
elapsed(Seconds) :- started(Time) & Seconds = math.round((system.time - Time) / 1000).

+!serve <- !has(owner, beer); !report.
-!serve : elapsed(Seconds) <- .print("gave up after ", Seconds, " s").

+!report : has(owner, beer) & elapsed(Seconds) <- .print("brought the beer after ", Seconds, " s").
+!report <- .print("stopped, since the beer is no longer wanted").

+!has(owner, beer) : not no_beer
    <- go(kitchen); open(fridge); take(beer); go(lounge); hand_over(beer).

// How its beliefs and goals read in English.
{ reads(started(Time), "I have been at work since time Time") }
{ reads(elapsed(Seconds), "Seconds seconds have passed") }
{ reads(no_beer, "there is no beer") }
{ reads(has(Person, Thing), "to see that Person has Thing") }
