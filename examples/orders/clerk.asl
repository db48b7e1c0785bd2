// A clerk takes an order, waits up to five days for its approval, pays for it and tells the customer.
limit(100).

+!order(Id, Amount, Receipt) <-
    !cleared(Id, Amount);
    bank.pay(Id, Amount, Receipt);
    +paid(Id, Receipt);
    !notify(Id).

+!cleared(_, Amount) : limit(Limit) & Amount <= Limit.
+!cleared(Id, _) <-
    .print("order ", Id, " needs approval");
    .wait(approved(Id), 5 * 24 * 60 * 60 * 1000).

+!notify(Id) <- mail(Id, "Your order is paid.").

// Nobody can tell whether that mail went out, and two would be worse than none.
-!notify(Id)[error(interrupted)] <- +unconfirmed(Id).
