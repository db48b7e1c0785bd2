!open_account.
+!open_account <- open.

+!watch(Fish) : worth(Fish, _) <- focusWhenAvailable(Fish).
+!watch(_).

+price(Price)[artifact_name(Fish)]
    : worth(Fish, Worth) & Price <= Worth & .my_name(Me) & balance(Me, Money) & Price <= Money
    <- !buy(Fish).

+!buy(Fish) <- buy[artifact_name(Fish)].
-!buy(Fish)[env_failure_reason(sold_to(Other))] <- .print(Other, " was quicker for the ", Fish).

+paid(Amount) : .my_name(Me) & balance(Me, Left) <- .print("paid ", Amount, ", and has ", Left, " left").
