import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ProgramError, Source } from "../../src/index.js";
import { Gridworld } from "../../src/languages/gridworld/gridworld.js";
import { WorldReporter } from "../../src/languages/gridworld/report.js";
import { ROOT } from "./command.js";

export const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** A world at a prompt. `enter` returns the lines that the prompt would print. */
export function open(text = "", options = {}) {
  const gridworld = new Gridworld(options);
  const reporter = new WorldReporter(false);
  const warnings = [];
  let output = "";
  const line = (printed) => (output += `\n${printed}\n`);
  gridworld.society.trace.subscribe((event) => {
    if (event.kind === "warning") warnings.push(event.diagnostic.message);
    if (event.kind === "output") output += event.text;
    for (const { text } of reporter.lines(event)) line(text);
  });
  gridworld.load(new Source("world.lisp", text));
  const enter = (input) => {
    output = "";
    gridworld.enter(new Source("input", input), line);
    return output.split("\n").filter(Boolean);
  };
  return {
    gridworld,
    warnings,
    enter,
    value: (input) => enter(input).at(-1),
    /** The actions of the next steps. */
    steps: (count) =>
      enter("(go!)".repeat(count)).flatMap((each) => /^STEP TAKEN: (.*)/.exec(each)?.[1] ?? []),
    /** T, NIL or UNKNOWN. */
    believes: (literal) => enter(`(evalFunctionPredicate '${literal})`).at(-1),
    isTrue: (literal) => enter(`(evalFunctionPredicateExt '${literal})`).at(-1),
  };
}

/** The diagnostic that `work` fails with, and the text and line that it points at. */
export function mistakeIn(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof ProgramError)) throw error;
    const place = (span) => ({
      line: span?.source.position(span.start).line,
      text: span?.source.text.slice(span.start, span.end),
    });
    const { span, notes = [] } = error.diagnostic;
    return { ...error.diagnostic, ...place(span), notes: notes.map((note) => place(note.span)) };
  }
  throw new Error("there was no mistake");
}

/** A model and its actual operator. What is not given is taken to go as expected. */
export function operator(
  name,
  { pars = "", pre = "", effects = "", value = 1, time = 1, ...actual },
) {
  const { start = "", stop = "", deletes = "", adds = effects, actualPars = pars } = actual;
  return `
    (setq ${name} (make-op :name '${name} :pars '(${pars}) :preconds '(${pre})
      :effects '(${effects}) :value '${value} :time-required '${time}))
    (setq ${name}.actual (make-op.actual :name '${name}.actual :pars '(${actualPars})
      :startconds '(${start}) :stopconds '(${stop}) :deletes '(${deletes}) :adds '(${adds})))
    (push '${name} *operators*)`;
}

/** A world of two places, with AG at home believing `facts`. */
export function world(facts, body, depth = 1) {
  return `
    (def-roadmap '(home away) '((lane home 4 away)))
    (def-object 'robot '(is_animate))
    (place-object 'AG 'robot 'home 0 nil '(${facts}) nil)
    ${body}
    (setq *search-beam* (make-list ${depth} :initial-element (cons 9 *operators*)))`;
}
