content :- neighbours(Alike, All) & wants(Share) & Alike >= Share * All.

+round(_) : not content <- move.

// How its beliefs and goals read in English.
{ reads(content, "I am content") }
{ reads(neighbours(Alike, All), "Alike of my All neighbours are like me") }
{ reads(wants(Share), "I want a share of Share to be like me") }
{ reads(round(Number), "it is round Number") }
