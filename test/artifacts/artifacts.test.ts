import { describe, expect, test } from "vitest";
import { Artifact, check, createSociety, memoryFiles } from "../../src/index.js";
import { doing, mistakes, run, said } from "../support/agents.js";

class Box extends Artifact {
  items = [];

  init(count = 0) {
    if (count < 0) this.fail("too few");
    this.properties.set("n", count);
  }
  set(...counts) {
    for (const count of counts) this.properties.set("n", count);
  }
  mix() {
    this.properties.add("a").add("brief").remove("brief").set("n", 9);
    this.signal("s", 1);
    this.properties.remove("a").add("b", 1).annotate("fresh");
  }
  refuse() {
    this.properties.set("n", 77).add("junk");
    this.fail("no way", "why", "x", 2);
  }
  crash() {
    throw new Error("broken");
  }
  pair() {
    return [1, 2];
  }
  who() {
    return this.artifactName;
  }
  put(item) {
    this.items.push(item);
  }
  take() {
    return this.items.length > 0 ? this.items.shift() : this.retry();
  }
  slowly(milliseconds) {
    return this.after(milliseconds, "_caller");
  }
  _caller() {
    return this.caller;
  }
  async fetch() {
    await this.world.sleep(100);
    this.properties.set("n", 5);
    return "fetched";
  }
  ask(target) {
    return this.invoke(target, "who");
  }
  breed(name) {
    return this.makeArtifact(name, "Box", 3);
  }
  vanish() {
    this.disposeArtifact();
  }
  nudge(agent) {
    this.signalTo(agent, "nudged");
  }
}

/** Each agent focuses on the box `x`, in the workspace `w`. */
const market = (agents, more = "") => ({
  "p.jcm": `mas p { ${Object.keys(agents)
    .map((name) => `agent ${name}\n`)
    .join("")} workspace w { artifact x: Box { focused-by: * } \n ${more} } }`,
  ...Object.fromEntries(Object.entries(agents).map(([name, text]) => [`${name}.asl`, text])),
  Box,
});
const alone = (steps, clauses?, more?) => market({ a: doing(steps, clauses) }, more);
const WATCHING = `+n(N) <- .print("+", N). -n(N) <- .print("-", N).`;
const FAILING = `-!main[error(action_failed), error_msg(M), env_failure_reason(R)] <- .print(M, " ", R).
  -!main[error_msg(M)] <- .print(M).`;

describe("observing", () => {
  test("no update is skipped, even one to the same value, but those of one operation are one", async () => {
    expect(await said(alone("set(1); set(1); set(2, 3)", WATCHING))).toEqual(
      "+0 -0 +1 -1 +1 -1 +3".split(" "),
    );
  });

  // CArtAgO 3.1 with Jason 3.3.2 raises these events in this order.
  test("a signal comes before the updates, additions and removals that were made ahead of it", async () => {
    const plans = `+s(N)[percept_type(obs_ev)] : not s(_) & n(9) <- .print(s). +n(9) <- .print(n).
      +a <- .print(a). -a <- .print(no_a). +brief <- .print(brief). -brief <- .print(no_brief).
      +b(1)[fresh] <- .print(b).`;
    expect(await said(alone("mix", plans))).toEqual("s n a brief no_brief b no_a".split(" "));
  });

  test("an initial goal sees the properties, and an action returns after its changes", async () => {
    const files = market({ a: "!g. +!g : n(0) <- set(4); ?n(N)[source(percept)]; .print(N)." });
    expect(await said(files)).toEqual(["4"]);
  });

  test("equal properties of two artifacts are two beliefs, and go apart", async () => {
    const list = ".findall(A, n(0)[artifact_name(A)], L); .sort(L, S); .print(.count(n(0)), S)";
    const files = alone(
      "!list; set(1)[artifact_name(x)]; !list; set(0)[artifact_name(x)]; set(1)[artifact_name(y)]; !list",
      `+!list <- ${list}.`,
      "artifact y: Box { focused-by: a }",
    );
    expect(await said(files)).toEqual(["2[x,y]", "1[y]", "1[x]"]);
  });

  test("the second of two equal properties is explained as a percept", async () => {
    const steps = "set(1)[artifact_name(x)]; .why(n(0), Why); .print(Why)";
    const [why] = await said(alone(steps, "", "artifact y: Box { focused-by: a }"));
    expect(why).toMatch(/^I perceived/);
  });

  test("a namespace has its own beliefs, and chooses the artifact", async () => {
    const steps = `lookupArtifact(y, Y); k::focus(Y); k::who(W); k::set(2); ?k::n(K)[workspace(P, _)]; ?n(N);
      ?focused(w, y[artifact_type(T)], Y); .print([W, K, N, P, T]); k::stopFocus(Y); .print(.count(k::n(_)))`;
    const include = '{ include("$jacamo/templates/common-cartago.asl") }';
    expect(await said(alone(steps, include, "artifact y: Box(7)"))).toEqual([
      '[y,2,0,"/main/w","Box"]',
      "0",
    ]);
  });

  test("a signal to one agent reaches no other", async () => {
    const hearing = "+nudged <- .print(ouch).";
    const { lines } = await run(market({ a: doing("nudge(b)", hearing), b: hearing }));
    expect(lines).toEqual(["[b] ouch"]);
  });

  test("a program for CArtAgO 2 gets what it mentions", async () => {
    const steps = `?n(0)[artifact_name(_, "x")]; ?current_wsp(W, Name, _); joinWorkspace(main);
      cartago.set_current_wsp(W); lookupArtifact(x, _); .print(Name)`;
    expect(await said(alone(steps))).toEqual(["w"]);
  });

  test("an environment beside the artifacts leaves their properties alone", async () => {
    const lines = [];
    const society = createSociety({ fast: true, console: { log: (each) => lines.push(each) } });
    const world = society.artifact("Box", Box).environment({ act: () => true });
    society.agent("a", doing('makeArtifact(x, "Box", [], X); focus(X)', "+p : n(N) <- .print(N)."));
    await society.run();
    world.percepts().add("p");
    await society.run();
    expect(lines).toEqual(["[a] 0"]);
  });
});

describe("operations", () => {
  test("one unbound variable takes the result, and several take its items", async () => {
    expect(await said(alone("pair(L); pair(A, B); pair; .print(L, A, B)"))).toEqual(["[1,2]12"]);
  });

  test("a failure gives its reason, and undoes the changes to properties", async () => {
    const files = alone(
      "refuse",
      `-!main[env_failure_reason(R)] : n(N) & not junk <- set(N); ?n(M); .print(R, M).`,
    );
    expect(await said(files)).toEqual(["why(x,2)0"]);
  });

  test.each([
    ["crash", /operation crash of x threw Error: broken/],
    ["pair(A, B, C)", /must return an array of 3 results/],
    ["set(X)", /undefined cannot be made into a term/],
    ["ask(nobody)", /nobody is neither an artifact nor a port/],
    ["slowly(-1)", /a delay/],
  ])("%s fails with a warning", async (step, message) => {
    const { said, warnings } = await run(alone(step, FAILING));
    expect([said, warnings]).toEqual([
      [expect.stringMatching(message)],
      [expect.stringMatching(message)],
    ]);
  });

  test.each([
    ["tke(X)", /no artifact within reach has the operation tke; did you mean take/],
    ["'_caller'(X)", /no artifact within reach/],
    ["init(1)[artifact_name(x)]", /x has no operation init unknown_operation/],
    ["who(X)[artifact_name(z)]", /there is no artifact z artifact_not_available/],
    ["pair(A, A)", /gave A two values/],
    ['makeArtifact(x, "Box")', /makeArtifactFailure\(artifact_already_present,x\)/],
    ['makeArtifact(z, "Bx")', /makeArtifactFailure\(unknown_artifact_template,Bx\)/],
    ['makeArtifact(z, "Box", [-1], _)', /too few makeArtifactFailure\(init_failed,z\)/],
    ["focus(X)", /do not suit focus\(Id\)/],
    ["quitWorkspace; who(X)", /there is one in \/main\/w, which a has not joined/],
    ["joinWorkspace(v)", /there is no workspace v/],
    ["inp(t, _)", /no_match/],
  ])("%s fails, and says why", async (step, message) => {
    expect(await said(alone(step, FAILING))).toEqual([expect.stringMatching(message)]);
  });

  test("waiting operations are served in order, but not for a goal that was dropped", async () => {
    const taking = "+!take(Name) <- take(X); .print(Name, X).";
    const steps = `!!take(p); !!take(q); !!take(r); .wait(10); .drop_desire(take(p)); put(1); put(2)`;
    expect(await said(alone(steps, taking))).toEqual(["q1", "r2"]);
  });

  test("a timed or async operation holds up only its own intention", async () => {
    const steps = "!!other; slowly(300, Who); .print(Who, system.time)";
    const other = "+!other <- fetch(R); ?n(N); .print(R, N, ' ', system.time).";
    expect(await said(alone(steps, other))).toEqual([
      expect.stringMatching(/^fetched5.*100$/),
      "a300",
    ]);
  });

  test("artifacts make, call and dispose of each other", async () => {
    const steps = `breed(kid, Kid); lookupArtifact(kid, Kid2); lookupArtifact(x, X); linkArtifacts(X, out, Kid);
      ask(out, A)[artifact_id(X)]; Kid == Kid2; vanish[artifact_id(X)]; .print(A, .count(n(_)))`;
    expect(await said(alone(steps))).toEqual(["kid0"]);
  });

  test("disposing of an artifact fails what waits on it", async () => {
    const files = market({
      a: doing("take(X)", FAILING),
      b: doing(".wait(5); lookupArtifact(x, X); disposeArtifact(X)"),
    });
    expect(await said(files)).toEqual([expect.stringMatching(/there is no artifact x/)]);
  });

  test("an action goes to what its agent made, or else focuses on, or else the oldest", async () => {
    const steps = `lookupArtifact(x, X); stopFocus(X); who(A); lookupArtifact(y, Y); focus(Y); who(B);
      makeArtifact(z, "Box"); who(C); createWorkspace(v); joinWorkspace(v); makeArtifact(z2, "Box"); who(D);
      who(E)[wsp(w)]; .print([A, B, C, D, E])`;
    expect(await said(alone(steps, "", "artifact y: Box"))).toEqual(["[x,y,z,z2,z]"]);
  });

  test("a focus waits for its artifact, and the tuple space for its tuple", async () => {
    const files = market({
      a: doing("focusWhenAvailable(late); ?n(3); in(job, N, f(1)); println(job, N)"),
      b: doing('.wait(5); makeArtifact(late, "Box", [3]); out(job, 1, f(2)); out(job, 2, f(1))'),
    });
    expect(await run(files)).toMatchObject({ output: "job2\n", stuck: [], warnings: [] });
  });

  test("CArtAgO's clock and barrier need no module, in a .mas2j project too", async () => {
    const files = {
      "p.mas2j":
        "MAS p { environment: jaca.CartagoEnvironment agents: a agentArchClass jaca.CAgentArch; }",
      "a.asl": doing(
        `makeArtifact(b, "cartago.tools.Barrier", [3]); makeArtifact(c, "cartago.tools.Clock", [], C);
         focus(C); setFrequency(10); start; waitForAll; stop; .print(system.time)`,
        "+tick <- hit.",
      ),
    };
    expect(await said(files)).toEqual(["200"]);
  });
});

describe("a project's artifacts", () => {
  test.each([
    ["artifact y: ora4mas.nopl.GroupBoard", /needs Moise/],
    ["artifact y: old.Thing", /exists only in Java/],
    ["artifact y: Nothing", /there is no artifact class Nothing/],
    ["artifact y: Plain", /not a class that extends Artifact/],
    ["artifact y: Box(-1)", /init of y failed: too few/],
  ])("%s is refused", async (line, message) => {
    const others = { Plain: class {}, "src/env/old/Thing.java": "package old; class Thing {}" };
    const [mistake] = await mistakes({ ...alone(".print(1)", "", line), ...others });
    expect(mistake).toMatchObject({
      message: expect.stringMatching(message),
      at: expect.stringMatching(/^p.jcm/),
    });
  });

  test("a check knows nothing against properties, but warns of names that are not there", () => {
    const files = memoryFiles({
      "p.jcm":
        "mas p { agent a { focus: w.x \n join: v } workspace w { artifact x: Box \n agents: b } }",
      "a.asl": 'counts(1). +count(N) : counts(N) <- bump(Unwanted); makeArtifact(y, "Bx").',
      "Box.ts": "",
    });
    expect(
      check(["p.jcm"], files)
        .map(({ message }) => message)
        .sort(),
    ).toEqual([
      "Unwanted is used only once",
      "the project declares no agent b",
      "the project declares no workspace v",
      "there is no artifact class Bx",
    ]);
  });
});

describe("snapshots and pictures", () => {
  async function started(type, program, lines = []) {
    const console = { log: (line) => lines.push(line), warn: (line) => lines.push(line) };
    const society = createSociety({ fast: true, console }).artifact("Box", type);
    if (program) society.agent("a", program);
    await society.run({ milliseconds: 50 });
    return society;
  }
  const making = (steps, clauses?) =>
    doing(`makeArtifact(x, "Box", [], X); focus(X); ${steps}`, clauses);

  test("a restored run has its fields, its waiting and timed operations, and its observers", async () => {
    const program = making(
      "put(1); take(_); put(2); !!wait; slowly(100, Who); put(Who); set(1)",
      `+!wait <- take(X); take(Y); .print(X, Y). ${WATCHING}`,
    );
    const saved = JSON.stringify((await started(Box, program)).snapshot());
    const lines = [];
    const second = await started(Box, undefined, lines);
    second.restore(JSON.parse(saved));
    await second.run();
    expect(lines.sort()).toEqual(["[a] +1", "[a] -0", "[a] 2a"]);
  });

  test.each([
    [class extends Box {}, "fetch", /async operation fetch of x/],
    [
      class extends Box {
        when = new Date();
      },
      "true",
      /holds a Date/,
    ],
    [
      class extends Box {
        #n = 0;
        up() {
          return this.#n++;
        }
      },
      "true",
      /x has a #private field/,
    ],
    [
      class extends Box {
        keep() {
          this.later = () => 1;
        }
      },
      "keep",
      /holds a function in its field later/,
    ],
  ])("what cannot be saved is refused: %#", async (type, step, message) => {
    const society = await started(type, making(step));
    expect(() => society.snapshot()).toThrow(message);
  });

  test("saveState and restoreState take the place of fields", async () => {
    class Dated extends Box {
      #when = new Date(0);
      tick() {
        return this.#when.setTime(this.#when.getTime() + 1);
      }
      saveState() {
        return this.#when.getTime();
      }
      restoreState(time) {
        this.#when = new Date(time);
      }
    }
    const first = await started(Dated, making("tick; .wait(100); tick(T); .print(T)"));
    const lines = [];
    const second = await started(Dated, undefined, lines);
    second.restore(first.snapshot());
    await second.run();
    expect(lines).toEqual(["[a] 2"]);
  });

  test("artifacts are pictured unasked, after their own pictures", async () => {
    class Drawn extends Box {
      picture() {
        return {
          kind: "canvas",
          width: 1,
          height: 1,
          marks: [],
          caption: `${this.properties.get("n")}`,
        };
      }
    }
    const [own, graph] = (await started(Drawn, making("set(4)"))).pictures();
    expect(own.caption).toBe("4");
    expect(graph.nodes.map(({ name }) => name)).toEqual(["/main", "x", "a"]);
    expect(graph.marks).toMatchObject([{ at: "x", label: "n(4)" }]);
    expect(graph.edges).toMatchObject([
      { from: "/main", to: "x" },
      { from: "a", to: "x" },
    ]);
  });
});
