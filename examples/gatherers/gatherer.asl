nearest_patch(X, Y) :-
    pos(Here, There) &
    .findall(patch(math.abs(A - Here) + math.abs(B - There), A, B), berries(A, B) & not claimed(A, B), Patches) &
    .min(Patches, patch(_, X, Y)).

!gather.

+!gather : carrying & camp(X, Y) <- !reach(X, Y); drop; !gather.
+!gather : nearest_patch(X, Y) <-
    +claimed(X, Y); .broadcast(tell, claimed(X, Y));
    !reach(X, Y); !pick(X, Y); !gather.
+!gather : size(Width, Height) <-
    !explore(math.floor(math.random(Width)), math.floor(math.random(Height))); !gather.

+!reach(X, Y) : pos(X, Y).
+!reach(X, Y) <- step_towards(X, Y); !reach(X, Y).

// A teammate may have been quicker.
+!pick(X, Y) : sees(X, Y) <- pick; !forget(X, Y).
+!pick(X, Y) <- !forget(X, Y).
+!forget(X, Y) <- .abolish(berries(X, Y)); .broadcast(tell, picked(X, Y)).

// A walk ends as soon as there is something to fetch, or where a rock is in the way.
+!explore(X, Y) : pos(X, Y) | nearest_patch(_, _).
+!explore(X, Y) <- step_towards(X, Y); !explore(X, Y).
-!explore(_, _).

+sees(X, Y) : not berries(X, Y) <- +berries(X, Y); .broadcast(tell, berries(X, Y)).
+picked(X, Y) <- .abolish(berries(X, Y)).
