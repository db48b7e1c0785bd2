import { describe, expect, test } from "vitest";
import { actionName } from "../../src/languages/agentspeak/action-table.js";
import { ACTION_GROUPS } from "../../src/library/full-dialect.js";
import { doing, run, said } from "../support/agents.js";

const JASON_ACTIONS = `
  desire intend intention current_intention drop_desire drop_event drop_intention
  drop_future_intention drop_all_desires drop_all_events drop_all_intentions succeed_goal fail_goal
  done fail suspend suspended resume wait at signal abolish asserta assertz belief count findall
  setof relevant_rules list_rules perceive namespace namespace_get_prop namespace_set_prop add_plan
  remove_plan plan_label relevant_plan relevant_plans list_plans include send broadcast my_name
  all_names create_agent kill_agent clone save_agent stopMAS df_register df_deregister df_search
  df_subscribe concat delete difference empty intersection union length max min member nth prefix
  suffix sublist reverse shuffle sort range substring replace lower_case upper_case atom ground list
  literal number string structure internal_action type eval term2string copy_term rename_apart
  add_annot add_nested_source remove_source_annot get_src_info if_then_else foreach loop fork join
  print println printf puts print_unifier log verbose date time nano_time random set_random_seed
  list_files version map.create map.clear map.copy map.get map.key map.put map.remove map.value
  set.create set.clear set.copy set.add set.add_all set.remove set.union set.difference
  set.intersection set.to_list queue.create queue.clear queue.copy queue.add queue.add_all
  queue.head queue.remove queue.to_list`
  .trim()
  .split(/\s+/)
  .map((name) => `.${name}`);

const CLAUSES = `
  n(2). n(1). n(3). big(X) :- n(X) & X > 1.
  @slow +!job(N) <- .wait(100); .print(job(N)).
  +!outer <- !job(1); .print(after).
  -!outer[error(E)] <- .print(E).
  -!outer <- .print(cancelled).
  +!later <- .wait(100); !job(9).
  +!early <- .done; .print(never).
  +ping(N) <- .print(ping(N)).`;
const FILES = { "lib/more.asl": "extra(7).", "lib/notes.txt": "" };

/** A condition, and the value of X in each of its solutions. */
const CONDITIONS = [
  [".belief(n(X))", "2,1,3"],
  [".belief(big(X))", ""],
  [".count(big(_), X)", "2"],
  [".findall(N, n(N), X)", "[2,1,3]"],
  [".setof(N mod 2, n(N), X)", "[0,1]"],
  [".relevant_rules(big(_), L) & .length(L, X)", "1"],
  [".relevant_plan({+!job(1)}, P) & .plan_label(P, slow) & X = found", "found"],
  [".relevant_plans({+!job(_)}, L) & .length(L, X)", "1"],
  [".my_name(X)", "a"],
  [".all_names(X)", "[a]"],
  [".concat([1], [2, 3], X)", "[1,2,3]"],
  ['.concat(a, "b", 1, X)', '"ab1"'],
  [".delete(a, [a, b, a], X)", "[b]"],
  [".delete(0, [a, b], X)", "[b]"],
  ['.delete(1, 3, "abcd", X)', '"ad"'],
  [".difference([c, a, b], [b], X)", "[a,c]"],
  [".intersection([c, a, b], [b, c], X)", "[b,c]"],
  [".union([c, a], [b, a], X)", "[a,b,c]"],
  ['.member(X, [[], [a], "", "a"]) & .empty(X)', '[],""'],
  ['.length("abc", X)', "3"],
  [".max([1, b, 3], X)", "b"],
  [".min(N, big(N), X)", "2"],
  [".min([], X)", ""],
  [".nth(1, [a, b], X)", "b"],
  [".nth(X, [a, b, a], a)", "0,2"],
  [".prefix(X, [a, b])", "[a,b],[a],[]"],
  [".suffix(X, [a, b])", "[a,b],[b],[]"],
  [".sublist(X, [a, b])", "[a,b],[a],[b],[]"],
  [".reverse([a, b], X)", "[b,a]"],
  [".shuffle([1, 2, 3, 4, 5, 6], L) & .sort(L, X) & L \\== X", "[1,2,3,4,5,6]"],
  ['.sort([f(1), b, [a], "s", 2], X)', '[2,"s",[a],b,f(1)]'],
  [".range(X, 5, 1, -2)", "5,3,1"],
  ['.substring("a", "banana", X)', "1,3,5"],
  ['.replace("banana", "n.", "-", X)', '"ba--"'],
  ['.lower_case("ÉA", X)', '"éa"'],
  ['.upper_case("éa", X)', '"ÉA"'],
  ['.term2string(X, "f(1)")', "f(1)"],
  [".term2string(f(1), X)", '"f(1)"'],
  ...Object.entries({
    atom: "a",
    list: "[1]",
    literal: "a,f(1)",
    number: "1",
    string: '"s"',
    structure: "a,f(1),[1]",
  }).map(([type, found]) => [`.member(X, [a, f(1), [1], 1, "s"]) & .${type}(X)`, found]),
  [".member(X, [f(_), f(1)]) & .ground(X)", "f(1)"],
  [".member(X, [f(1), .print(1)]) & .internal_action(X)", ".print(1)"],
  [".type(1, X)", "number,ground"],
  [".eval(X, n(1) & not n(2))", "false"],
  [".copy_term(f(A, A), f(1, X)) & not .ground(A)", "1"],
  ["A = 5 & .rename_apart(f(A, A), f(1, X))", "1"],
  [".add_annot([p, q], k, X)", "[p[k],q[k]]"],
  [".add_nested_source(p[source(b)], c, X)", "p[source(c)[source(b)]]"],
  [".remove_source_annot(p[k, source(b)], X)", "p[k]"],
  [".get_src_info(p(1), p(1)[code_line(X)])", "1"],
  ['N = 3 & .puts("n is #{N}", X)', '"n is 3"'],
  [".date(Y, M, D) & X = [Y, M, D]", "[1970,1,1]"],
  [".random([only], X, 2)", "only,only"],
  ['.list_files("lib", ".*asl", X)', '["lib/more.asl"]'],
  [".version(X)", '"3.3.2"'],
  [".intend(X)", "main[source(self)]"],
  [".intention(_, X)", "running"],
  [".current_intention(intention(_, S)) & .length(S, X)", "1"],
];

const JOBS = "!!job(1); !!job(2); .wait(10)";
const MAP = ".map.create(M); .map.put(M, b, 1); .map.put(M, a, 2)";
const SET = ".set.create(S); .set.add_all(S, [b, a]); .set.add(S, b)";
const SHOW_SET = ".set.to_list(S, L); .print(L)";
const QUEUE = ".queue.create(Q); .queue.add_all(Q, [2, 1]); .queue.add(Q, 3)";

/** Steps, and then the lines that the run prints. */
const STEPS = [
  [`${JOBS}; .count(.desire(job(_)), N); .print(N); .drop_desire(job(_))`, "2"],
  [`${JOBS}; .drop_intention(job(1))`, "job(2)"],
  [`${JOBS}; .drop_all_desires; .print(alone)`, "alone"],
  [`${JOBS}; .drop_all_intentions; .print(alone)`, "alone"],
  ["(.signal({+!job(1)}) & .signal({+!job(2)}) & .drop_event(job(1)))", "job(2)"],
  ["(.signal({+!job(1)}) & .drop_all_events); .print(alone)", "alone"],
  ["!!later; !!job(1); .wait(10); .drop_future_intention(job(_))", "job(1)"],
  ["!!outer; .wait(10); .succeed_goal(job(_))", "after"],
  ["!!outer; .wait(10); .fail_goal(job(_))", "cancelled"],
  ["!early; .print(back)", "back"],
  ["if (.fail) { .print(yes) } else { .print(no) }", "no"],
  [`${JOBS}; .suspend(job(N)); .wait(500); .print(N); .resume(job(_))`, "job(2)", "1", "job(1)"],
  ["!!job(1); .wait(10); .suspended(job(N), _); .print(N)", "1", "job(1)"],
  [".wait(never, 30, T); .print(T)", "30"],
  ['.at("now +2 m", {+ping(1)}); .wait({+ping(_)}); .time(_, M, _); .print(M)', "ping(1)", "2"],
  [".wait(7); .nano_time(T); .print(T div 1000000)", "7"],
  [".signal({+ping(1)}); .wait(1); .print(.count(ping(_)))", "ping(1)", "0"],
  [".abolish(n(_)); .print(.count(n(_)))", "0"],
  [".asserta(n(0)); .assertz(n(9)); .findall(N, n(N), L); .print(L)", "[0,2,1,3,9]"],
  [".list_rules", expect.stringMatching(/^big\(X\).* :- .*n\(X\)/)],
  [".perceive; .print(.count(n(_)))", "3"],
  ["+box::b; .setof(N, .namespace(N), L); .print(L)", "[box,default]"],
  [".namespace_set_prop(box, k, 1); .namespace_get_prop(box, k, V); .print(V)", "1"],
  [".add_plan({+!job(_) <- .print(new)}, self, begin); !job(1)", "new"],
  [".remove_plan(slow); !outer", "no_relevant"],
  [".list_plans({+!early})", expect.stringContaining("+!early <- .done; .print(never).")],
  ['.include("lib/more.asl"); ?extra(X); .print(X)', "7"],
  ['.create_agent(b, "lib/more.asl"); .send(b, askOne, extra(_), extra(X)); .print(X)', "7"],
  [".create_agent(b); .kill_agent(b); .all_names(L); .print(L)", "[a]"],
  [".clone(b); .broadcast(tell, ping(1))", "ping(1)"],
  [
    '+n(8); .save_agent("b.asl", [job(5)]); .create_agent(b, "b.asl"); .send(b, askOne, n(_), n(X)); .print(X)',
    "8",
    "job(5)",
  ],
  [`${JOBS}; .print(last); .stopMAS; .print(never)`, "last"],
  [
    ".df_register(tea); .df_search(tea, A); .df_deregister(tea); .df_search(tea, B); .print(A, B)",
    "[a][]",
  ],
  [".df_subscribe(tea); .df_register(tea); .wait(provider(A, _)); .print(A)", "a"],
  [".if_then_else(n(X), {.print(X)}, {.print(none)})", "2"],
  [".foreach(big(X), {.print(X)})", "2", "3"],
  [".loop(n(X), {-n(X)}); .print(.count(n(_)))", "0"],
  [".fork(and, {!job(1)}, {.print(b)}); .print(joined)", "b", "job(1)", "joined"],
  ['.println(a, "b", [1, "c"])', 'ab[1,"c"]'],
  ['.printf("%5.2f|%s", 3.14159, x)', " 3.14|x"],
  ["X = 1; .print_unifier", "X=1", "done"],
  [".log(fine, a); .verbose(2); .log(fine, b)", "b"],
  [".set_random_seed(42); .random(X); .print(X)", "0.7275636800328681"],
  [`${MAP}; .map.get(M, a, V); .map.get(M, z, W, none); .print(V, W)`, "2none"],
  [`${MAP}; .findall(K, .map.key(M, K), L); .print(L)`, "[a,b]"],
  [`${MAP}; .map.remove(M, b, B); .findall(V, .map.value(M, V), L); .print(B, L)`, "1[2]"],
  [`${MAP}; .map.copy(M, C); .map.clear(M); .print(.length(M), .length(C))`, "02"],
  [`${SET}; .set.remove(S, a); ${SHOW_SET}`, "[b]"],
  [`${SET}; .set.union(S, [c]); ${SHOW_SET}`, "[a,b,c]"],
  [`${SET}; .set.difference(S, [b]); ${SHOW_SET}`, "[a]"],
  [`${SET}; .set.intersection(S, [b, c]); ${SHOW_SET}`, "[b]"],
  [`${SET}; .set.copy(S, C); .set.clear(S); .print(.length(S), .length(C))`, "02"],
  [`${QUEUE}; .queue.remove(Q, A); .queue.to_list(Q, L); .print(A, L)`, "2[1,3]"],
  [`${QUEUE}; .queue.copy(Q, C); .queue.clear(Q); .print(.length(Q), .length(C))`, "03"],
  [".queue.create(Q, priority); .queue.add_all(Q, [2, 1]); .queue.head(Q, H); .print(H)", "1"],
];

const MISUSES = [
  [".join", "wrong_arguments"],
  [".my_name(A, B)", "wrong_arguments"],
  [".sort(3, _)", "wrong_arguments"],
  [".range(_, 1, 2, 0)", "wrong_arguments"],
  [".map.put(3, a, b)", "wrong_arguments"],
  [".member(z, [a])", "ia_failed"],
];

const agent = (steps, more = "") => ({ "a.asl": doing(steps, CLAUSES + more), ...FILES });

test("the internal actions are Jason's 138, and ours", () => {
  expect(JASON_ACTIONS).toHaveLength(138);
  const ours = Object.values(ACTION_GROUPS).flat().map(actionName);
  expect(ours.sort()).toEqual(
    [
      ...JASON_ACTIONS,
      ".achieve",
      ".called",
      ".returned",
      ".timestamp",
      ".apply_effects",
      ".deliberate",
      ".perform",
      ".why",
      ".field",
      ".with_field",
      ".without_field",
    ].sort(),
  );
});

test("every internal action is tried here", () => {
  const programs = [...CONDITIONS, ...STEPS, ...MISUSES].map(([text]) => text).join(" ");
  const tried = new Set((programs + CLAUSES).match(/(\.\w+)+/g));
  expect(JASON_ACTIONS.filter((name) => !tried.has(name))).toEqual([]);
});

describe("as a condition", () => {
  test.each(CONDITIONS)("%s gives X = %s", async (condition, values) => {
    const program = agent(`.findall(X, (${condition}), All); .print(All)`);
    expect(await said(program)).toEqual([`[${values}]`]);
  });
});

describe("as a step", () => {
  test.each(STEPS)("%s", async (steps, ...lines) => {
    expect(await said(agent(steps))).toEqual(lines);
  });

  test.each(MISUSES)("%s fails with %s", async (step, error) => {
    expect(await said(agent(step, "-!main[error(E)] <- .print(E)."))).toEqual([error]);
  });
});

test("an action that is misused in a condition warns, and is false", async () => {
  expect(await run("!g. +!g : .sort(3, _) <- .print(a). +!g <- .print(b).")).toMatchObject({
    said: ["b"],
    warnings: [expect.stringMatching(/^in \.sort, /)],
  });
});

test("a wait that would outlast the clock is stuck", async () => {
  const { stuck } = await run("!g. +!g <- .wait(1e17); .print(never).");
  expect(stuck).toEqual([expect.stringMatching(/!g waits here/)]);
});

test.each(["1.5", "256", "-1"])(".stopMAS refuses the exit code %s", async (code) => {
  const program = `!g. +!g <- .stopMAS(0, ${code}). -!g[error_msg(M)] <- .print(M).`;
  expect(await said(program)).toEqual([`in .stopMAS, ${code} is not an exit code from 0 to 255`]);
});
