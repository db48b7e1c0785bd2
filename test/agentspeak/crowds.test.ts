import fc from "fast-check";
import { expect, test } from "vitest";
import { createSociety } from "../../src/index.js";

async function printed(program: string): Promise<string[]> {
  const lines: string[] = [];
  const log = (line: string) => void lines.push(line.replace("[a] ", ""));
  const society = createSociety({ fast: true, console: { log, warn: () => undefined } });
  society.agent("a", program);
  await society.run();
  return lines;
}

test("among many plans for a goal, the first that matches is chosen, wherever it was added", async () => {
  const table = Array.from({ length: 40 }, (_, at) => `+!g(${at}, x) <- .print(${at}).`).join(" ");
  const program = `!main. +!g(_, y) <- .print(open). ${table} +!g(N, _) <- .print(last).
    +!main <- !g(7, x); !g(7, y); !g(_, x); !g(99, x);
      .add_plan({ +!g(7, x) <- .print(late) }); !g(7, x);
      .add_plan({ +!g(7, _) <- .print(early) }, self, begin); !g(7, x);
      .add_plan({ @any +!G <- .print(any) }, self, begin); !g(8, x); .remove_plan(any); !g(8, x);
      .add_plan({ +!g(7, x) <- .print(late) }); .relevant_plans({ +!g(7, x) }, All); .print(.length(All)).`;
  expect((await printed(program)).join(" ")).toBe("7 open 0 last 7 early any 8 4");
});

test("a clone and its original add plans without gaining each other's", async () => {
  const program = `!main. -!_ <- .print(none).
    +!main <- .add_plan({ +!one <- true }); .clone(b); .add_plan({ +!two <- .print(two) });
      .send(b, tellHow, "+!three <- .print(three)."); .send(b, achieve, two); .wait(5); !two; !three.`;
  expect(await printed(program)).toEqual(["[b] none", "two", "none"]);
});

test("with many intentions, .intend finds the same ones in the same order as .intention lists", async () => {
  const kinds = ["sleep", "spin", "nest", "fork", "pause"];
  const step = fc.oneof(
    fc.tuple(fc.nat(5), fc.constantFrom(...kinds)).map(([n, kind]) => `!!g(${n}, ${kind})`),
    fc
      .tuple(fc.constantFrom("drop_intention", "resume", "succeed_goal"), fc.nat(5))
      .map(([action, n]) => `.${action}(g(${n}, _))`),
  );
  const crowd = "for (.range(I, 1, 40)) { !!g(100 + I, sleep) }";
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 10, maxLength: 25 }),
    async (steps) => {
      const program = `!main.
      +!g(_, sleep) <- .wait(never).
      +!g(N, spin) <- while (true) { !h }.
      +!g(N, nest) <- !g(N + 1, spin); true.
      +!g(N, fork) <- !g(N, sleep) |&| !g(N, spin).
      +!g(N, pause) <- .suspend; !g(N, spin); true.
      +!h.
      same(N) :- .findall(Id, .intend(g(N, _), Id), Indexed) &
        .findall(Id, .intention(Id, _) & .intend(G, Id) & g(N, _) = G, Indexed).
      +!main <- ${crowd}; ${steps.map((each) => `${each}; same(0) & same(1) & same(2) & same(3)`).join("; ")};
        .print(same); .stopMAS.
      -!main <- .print(different); .stopMAS.`;
      expect(await printed(program)).toEqual(["same"]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
