// Declarative goal: one attempt, which counts only if the owner then has a beer.
{ begin dg(has(owner, beer)) }
{ include("robot.asl") }
{ end }
