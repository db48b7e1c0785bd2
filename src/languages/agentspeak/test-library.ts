/* The files that tests include. A failed assertion is recorded, and its test goes on. */

const ASSERTIONS = `
@[atomic] +!assert_equals(X, Y) : .list(X) & .list(Y)
    <- .eval(T, not (.member(A, X) & not .member(A, Y)) & not (.member(B, Y) & not .member(B, X)));
       .assertion(T, "expected the items ", X, ", but got ", Y).
@[atomic] +!assert_equals(X, Y) <- .eval(T, X == Y); .assertion(T, "expected ", X, ", but got ", Y).
@[atomic] +!assert_equals(X, Y, Tolerance)
    <- .eval(T, .number(X) & .number(Y) & math.abs(X - Y) <= Tolerance);
       .assertion(T, "expected ", X, " to within ", Tolerance, ", but got ", Y).
@[atomic] +!assert_not_equals(X, Y) <- .eval(T, X \\== Y); .assertion(T, "expected something other than ", X).
@[atomic] +!assert_true(X) <- .eval(T, .structure(X) & X); .assertion(T, "expected ", X, " to hold").
@[atomic] +!assert_false(X) <- .eval(T, .structure(X) & not X); .assertion(T, "expected ", X, " not to hold").
@[atomic] +!assert_contains(Whole, X) <- .eval(T, .member(X, Whole)); .assertion(T, "expected ", X, " in ", Whole).
@[atomic] +!assert_not_contains(Whole, X)
    <- .eval(T, (.list(Whole) | .type(Whole, set)) & not .member(X, Whole)); .assertion(T, "expected no ", X, " in ", Whole).
@[atomic] +!assert_greater_than(X, Y)
    <- .eval(T, .number(X) & .number(Y) & X > Y); .assertion(T, "expected ", X, " > ", Y).
@[atomic] +!assert_greater_than_equals(X, Y)
    <- .eval(T, .number(X) & .number(Y) & X >= Y); .assertion(T, "expected ", X, " >= ", Y).
@[atomic] +!assert_between(X, Low, High)
    <- .eval(T, .number(X) & Low <= X & X <= High); .assertion(T, "expected ", X, " to be from ", Low, " to ", High).
@[atomic] +!force_pass <- .assertion(true).
@[atomic] +!force_failure(Message) <- .assertion(false, Message).
`;

const PERFORMANCE = `
@[atomic] +!check_performance(Goal, Runs, Mean)
    <- .nano_time(Start); for (.range(_, 1, Runs)) { !Goal }; .nano_time(End); Mean = (End - Start) / Runs.
`;

const TESTER = `
{ include("$conatus/test_assert.asl") }
{ include("$conatus/test_performance.asl") }
+!create_mock_agent(Name)
    <- .create_agent(Name, "$conatus/mock_agent.asl"); .my_name(Me); .send(Name, tell, mock_owner(Me)).
+!wait_idle(Name) <- .wait(not sleeping(Name), 300, _); .wait(sleeping(Name)).
`;

const MOCK = `
+jag_sleeping : mock_owner(Owner) & .my_name(Me) <- .send(Owner, tell, sleeping(Me)).
+jag_awaking : mock_owner(Owner) & .my_name(Me) <- .send(Owner, untell, sleeping(Me)).
`;

/** By the names under which Jason's users include them. */
export const TEST_LIBRARY: ReadonlyMap<string, string> = new Map([
  ["test_assert.asl", ASSERTIONS],
  ["test_performance.asl", PERFORMANCE],
  ["tester_agent.asl", TESTER],
  ["mock_agent.asl", MOCK],
]);
