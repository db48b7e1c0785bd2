// Backtracking: tries again for as long as a plan applies.
{ begin bdg(has(owner, beer)) }
{ include("robot.asl") }
{ end }
