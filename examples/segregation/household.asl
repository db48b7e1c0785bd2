content :- neighbours(Alike, All) & wants(Share) & Alike >= Share * All.

+round(_) : not content <- move.
