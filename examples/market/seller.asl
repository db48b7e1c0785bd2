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
