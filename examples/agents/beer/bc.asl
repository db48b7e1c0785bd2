// Blind commitment: never gives up, and waits when no plan applies.
{ begin bc(has(owner, beer)) }
{ include("robot.asl") }
{ end }
