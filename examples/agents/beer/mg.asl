// Maintenance goal: whenever the owner's beer is gone, fetches another.
{ begin mg(has(owner, beer)) }
{ include("robot.asl") }
{ end }

+has(owner, beer)[source(percept)] : elapsed(Seconds)
    <- .print("the owner has a beer at ", Seconds, " s").
