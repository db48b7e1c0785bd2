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

// How its beliefs and goals read in English.
{ reads(balance(Agent, Money), "Agent has Money in the bank") }
{ reads(price(Price), "the price is Price") }
{ reads(owner(Buyer), "the lot belongs to Buyer") }
{ reads(joinedWsp(_, Name, _), "I have joined the workspace Name") }
{ reads(focusing(_, Name, _, _, _, _), "I am watching Name") }
{ reads(worth(Fish, Worth), "I value Fish at Worth") }
{ reads(paid(Amount), "I have paid Amount") }
{ reads(.my_name(Me), "my name is Me") }
{ reads(focusWhenAvailable(Fish), "to wait for the sale of Fish") }
