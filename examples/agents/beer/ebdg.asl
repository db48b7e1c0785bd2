// Exclusive backtracking: tries each plan at most once.
{ begin ebdg(has(owner, beer)) }
{ include("robot.asl") }
{ end }
