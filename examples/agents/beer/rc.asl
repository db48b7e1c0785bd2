// Relativised commitment: stops when its motive goes.
{ begin rc(has(owner, beer), wants(owner, beer)) }
{ include("robot.asl") }
{ end }
