// Open-minded commitment: both.
{ begin omc(has(owner, beer), no_beer, wants(owner, beer)) }
{ include("robot.asl") }
{ end }
