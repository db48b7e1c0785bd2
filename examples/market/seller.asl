+!sell([]) : balance(seller, Total) <- .print("the day's takings are ", Total).
+!sell([lot(Fish, Price) | Rest])
    <- makeArtifact(Fish, "Lot", [Price, 10], Id);
       .broadcast(achieve, watch(Fish));
       !settle(Fish, Id);
       !sell(Rest).

// `outcome` waits until the lot has been sold or withdrawn.
+!settle(Fish, Id)
    <- outcome(Buyer, Price)[artifact_id(Id)];
       .print(Fish, " goes to ", Buyer, " for ", Price).
-!settle(Fish, Id)[env_failure_reason(withdrawn)]
    <- .print("nobody wants the ", Fish);
       disposeArtifact(Id).

// How its beliefs and goals read in English.
{ reads(balance(Agent, Money), "Agent has Money in the bank") }
{ reads(price(Price), "the price is Price") }
{ reads(owner(Buyer), "the lot belongs to Buyer") }
{ reads(joinedWsp(_, Name, _), "I have joined the workspace Name") }
{ reads(focusing(_, Name, _, _, _, _), "I am watching Name") }
{ reads(lot(Fish, Price), "the Fish at Price") }
{ reads(sell(Lots), "to sell Lots") }
{ reads(makeArtifact(Fish, _, _, _), "to put Fish on sale") }
{ reads(settle(Fish, _), "to settle the sale of Fish") }
{ reads(outcome(_, _), "to await the outcome") }
{ reads(disposeArtifact(_), "to withdraw the lot") }
