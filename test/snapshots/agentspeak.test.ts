import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { ROOT } from "../support/command.js";
import { expectToResume } from "../support/snapshots.js";

const CASES = join(ROOT, "test/cases/agentspeak");
const names = readdirSync(CASES, { recursive: true }).filter((name) => name.includes("."));
const files = Object.fromEntries(
  names.map((name) => [name, readFileSync(join(CASES, name), "utf8")]),
);
const programs = names.flatMap((name) => {
  const stem = /^(.*)\.expected$/.exec(name)?.[1];
  return stem ? [`${stem}.mas2j`, `${stem}.asl`].find((each) => each in files) : [];
});

test.each(programs)("the case %s goes on from any step", (file) =>
  expectToResume(
    (society) =>
      file.endsWith(".mas2j")
        ? society.project(files[file], file)
        : society.agent(file.replace(/^.*\/|\.asl$/g, ""), files[file], { file }),
    { files },
  ),
);

const LOOKS = `thing(a). thing(b). thing(c). @[to_know] +?colour(T, _) : thing(T) <- .wait(1); +colour(T, red).
  @[to_know] +?broken(_) <- .fail. fine(T) :- thing(T) & not colour(T, blue).`;

test.each([
  [
    "loops",
    `for (.range(I, 1, 3) & .member(J, [a, b]) & .random(R)) { while (not n(I)) { +n(I) }; .print(I, J, R) }`,
  ],
  [
    "slices",
    `for (.sublist(S, [1, 2, 3]) | .prefix(S, "ab") | .nth(_, [x, y], S) | .substring("a", "aba", S)) { .print(S) }`,
  ],
  ["forks", `(.wait(5); .print(a)) |&| ((.wait(3); .print(b)) ||| .wait(never)); .print(c)`],
  [
    "waits",
    `.at("now +2 ms", {+ping(1)}); .wait({+ping(X)}, 9, T); .wait(never, 4, U); .print(X, T, U); !nap[hard_deadline(3)]`,
  ],
  [
    "collections",
    `.map.put(M, k, f(_)); .set.add(S, 1); .queue.create(Q, priority); .queue.add_all(Q, [3, 1, 2]); +held(M, S, Q); .set.add(S, 2); .queue.add(Q, 0); ?held(A, B, C); .print(A, B, C)`,
  ],
  ["chance", `.set_random_seed(4); for (.random([a, b, c], X, 5)) { .print(X, math.random) }`],
  [
    "mail",
    `.create_agent(b); .df_subscribe(s); .send(b, tellHow, { +!g <- .df_register(s); +p(1) }); .send(b, achieve, g); .wait(1); .send([b, self], askOne, p(_), A, 50); .print(A); .kill_agent(b, 5); .stopMAS(9)`,
  ],
  [
    "steps in variables",
    `B = { .print(1); if (true) { .print(2); .print(3) } }; B; +{ +!h <- .print(h) }; !h; +{ r(X) :- X > 1 }; ?r(2)`,
  ],
  [
    "looks",
    `!pick(T); .findall(C, colour(_, C) | (thing(U) & colour(U, C)), L); for (fine(F)) { .print(F, T, L) }; .print(.count(colour(c, _))); .eval(E, broken(1))`,
  ],
  [
    "a count after looks",
    `?(thing(T) & .count(colour(T, _)) > 1 | true); X = .count(colour(b, _)); .print(X)`,
  ],
])("an agent goes on from the middle of %s", (name, steps) =>
  expectToResume((society) =>
    society.agent(
      "a",
      `!main. +!main <- ${steps}. +!nap <- .wait(100). -!main[error(E)] <- .print(E).
      +!pick(T) : thing(T) & colour(T, red) & T \\== a. ${/look/.test(name) ? LOOKS : ""}`,
    ),
  ),
);
