import { ASSUMED } from "../../beliefs/belief.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { type Source, whole } from "../../kernel/source.js";
import { Gridworld } from "../../languages/gridworld/gridworld.js";
import { toLiteral, type Written } from "../../languages/gridworld/literals.js";
import { WorldReporter } from "../../languages/gridworld/report.js";
import { printLiteral, UNKNOWN } from "../../languages/gridworld/vocabulary.js";
import { brief } from "../../languages/lisp/printer.js";
import { isUnfinished, readAll } from "../../languages/lisp/reader.js";
import { Cons, spanOf, T, unwrapped, type Value } from "../../languages/lisp/values.js";
import { complement } from "../../logic/literal.js";
import { atom } from "../../logic/term.js";
import type { Defaults } from "../../society/defaults.js";
import type { Society } from "../../society/society.js";
import type { LanguageSupport } from "./language-support.js";
import type { Output, RunSettings } from "./settings.js";

const GREETING = "(go!) takes a step, (listen!) takes questions, and (exit) leaves.";
const USUAL_ROUNDS = 10;
/** The variable in which a world gives the form that holds once it is solved. */
const UNTIL = atom("*until*");

/** What a snapshot keeps of a world's run, besides its society. */
interface Saved {
  readonly gridworld: Gridworld;
  /** How many nodes its searches have expanded, and how many of its actions have failed. */
  readonly nodes: number;
  readonly failures: number;
}

export function setUp(society: Society, settings: RunSettings, output: Output): LanguageSupport {
  const { events, parameters = {}, why = false, json } = settings;
  let gridworld = new Gridworld({ society, events });
  let [nodes, failures, isResumed] = [0, 0, false];
  society.participants.set("world", {
    save(): Saved {
      if (!gridworld.lisp.isRunning) return { gridworld, nodes, failures };
      throw new ProgramError("a world cannot be saved while its own Lisp is taking steps");
    },
    restore(saved: Saved) {
      ({ gridworld, nodes, failures } = saved);
      isResumed = true;
    },
  });
  for (const [name, value] of Object.entries(parameters))
    gridworld.lisp.override(
      variableFor(name),
      typeof value === "number" ? value : value === "nil" ? null : atom(value.toLowerCase()),
    );
  society.trace.subscribe(
    (event) => (event.kind === "decision" ? (nodes += event.nodes) : failures++),
    ["decision", "action-failed"],
  );
  return {
    steps: {
      kind: "rounds",
      takeRound: () => gridworld.go(),
      isFinished: () => gridworld.haveAllArrived,
      isSolved() {
        const { value } = gridworld.lisp.binding(UNTIL);
        return value instanceof Cons && holds(evaluate(gridworld, { value, span: spanOf(value) }));
      },
      // Files that take their own steps are a script, and get no more unless asked.
      usualCount: () => (!isResumed && gridworld.steps > 0 ? 0 : USUAL_ROUNDS),
    },
    prompt: {
      greeting: GREETING,
      text: () => (gridworld.isListening ? "?? " : ">> "),
      isUnfinished,
      enter(source) {
        if (/^\s*:(help|quit)\s*$/.test(source.text)) output.line(GREETING, "aside");
        else gridworld.enter(source, (printed) => output.line(printed));
      },
    },
    print: printLiteral,
    showOutput() {
      const reporter = new WorldReporter(why);
      society.trace.subscribe(
        (event) => reporter.lines(event).forEach(({ text, role }) => output.line(text, role)),
        reporter.kinds,
      );
    },
    load(source, mayStep) {
      gridworld.mayStep = mayStep;
      try {
        gridworld.load(source);
      } finally {
        gridworld.mayStep = undefined;
      }
      noteParameters(gridworld, source, society.defaults!);
    },
    condition(source) {
      const form = formIn(source);
      return () => holds(evaluate(gridworld, form));
    },
    exampleOfDefault: (name) => `(defvar ${variableFor(name)} 1).`,
    agent: () => gridworld.world.agent,
    turnTo(agent) {
      gridworld.simulation = gridworld.simulations.find(({ world }) => world.agent === agent);
    },
    believe(source) {
      const literal = toLiteral(formIn(source));
      const { beliefs } = gridworld.world.agent;
      beliefs.retract(complement(literal));
      beliefs.add(literal, ASSUMED);
    },
    hasExited: () => gridworld.hasExited,
    conclude() {
      const { totalValue: total, simulations } = gridworld;
      if (json) return output.line(JSON.stringify({ kind: "total", total }));
      const shares = simulations.map(
        ({ world, totalValue }) => `${world.agent.name} earned ${totalValue}.`,
      );
      if (shares.length > 1) output.line(shares.join(" "), "aside");
      output.line(`TOTAL VALUE: ${total}`, "step");
    },
    figures: () => ({
      actions: gridworld.steps,
      value: gridworld.totalValue,
      failures,
      nodes,
      ticks: gridworld.simulation?.world.clock ?? 0,
    }),
    measure(expression) {
      const value = unwrapped(evaluate(gridworld, formIn(expression)));
      if (typeof value === "number") return value;
      if (value === null || value === T) return Number(value === T);
      throw new ProgramError(`this is ${brief(value)}, which is not a number, T or NIL`, {
        span: whole(expression),
      });
    },
  };
}

function formIn(source: Source): Written {
  const [form, extra] = readAll(source);
  if (!form || extra)
    throw new ProgramError(`${source.name} must be one Lisp form`, { span: extra?.span });
  return form;
}

function evaluate(gridworld: Gridworld, { value, span }: Written): Value {
  // The form may read the world, which begins when it is first asked for.
  void gridworld.world;
  return gridworld.lisp.evaluate(value, span);
}

function holds(value: Value): boolean {
  return (value ?? UNKNOWN) !== UNKNOWN;
}

/** A parameter is used if the program has defined its variable, or if this file mentions that. */
function noteParameters({ lisp }: Gridworld, { text }: Source, { unused, met }: Defaults): void {
  for (const name of unused) {
    const variable = variableFor(name);
    if (!lisp.isOverridden(variable) || text.toLowerCase().includes(variable)) unused.delete(name);
  }
  if (unused.size > 0) for (const name of lisp.names("variable")) met.add(withoutStars(name));
}

function variableFor(parameter: string): string {
  return `*${withoutStars(parameter.toLowerCase())}*`;
}

function withoutStars(name: string): string {
  return name.replace(/^\*|\*$/g, "");
}
