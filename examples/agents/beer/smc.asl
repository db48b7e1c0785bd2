// Single-minded commitment: gives up when it believes the goal impossible.
{ begin smc(has(owner, beer), no_beer) }
{ include("robot.asl") }
{ end }
