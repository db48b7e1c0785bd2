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

// How its beliefs and goals read in English.
{ reads(limit(Amount), "my limit is Amount") }
{ reads(approved(Id), "order Id is approved") }
{ reads(paid(Id, Receipt), "order Id is paid with receipt Receipt") }
{ reads(unconfirmed(Id), "the mail about order Id is unconfirmed") }
{ reads(order(Id, Amount, _), "to handle order Id for Amount") }
{ reads(cleared(Id, Amount), "to clear order Id for Amount") }
{ reads(bank.pay(Id, Amount, _), "to pay Amount for order Id") }
{ reads(notify(Id), "to notify the customer of order Id") }
{ reads(mail(Id, Text), "to mail Text about order Id") }
