/* The functions by which a world's Lisp reads the state, and answers questions. */
import { Bindings } from "../../../logic/bindings.js";
import type { View } from "../../../logic/goal.js";
import { atomOf, isNegative } from "../../../logic/literal.js";
import { type Structure, structure, variable } from "../../../logic/term.js";
import { judge } from "../../../reasoning/introspection.js";
import { instances } from "../../../reasoning/solve.js";
import * as check from "../../lisp/checks.js";
import type { Implementation, Library } from "../../lisp/instructions.js";
import { literalToValue, toTerm, toValue } from "../../lisp/terms.js";
import {
  Cons,
  isNamed,
  isSymbol,
  LispArray,
  T,
  toList,
  truth,
  type Value,
} from "../../lisp/values.js";
import {
  type Answer,
  answerWh,
  answerYesNo,
  ignorance,
  type Respondent,
  sentence,
  trueForm,
  whInstances,
} from "../answers.js";
import { passes, readCondition } from "../conditions.js";
import { isEvaluable, mentions } from "../evaluation.js";
import { factsOf, factTable } from "../fact-table.js";
import { toLiteral } from "../literals.js";
import type { Simulator } from "../simulator.js";
import { UNKNOWN, Variables } from "../vocabulary.js";

export function queries(simulator: Simulator): Library {
  const { lisp, setting, evaluation, society } = simulator;
  const vocabulary = { isKind: (name: string) => setting.kinds.has(name) };
  const beliefs = (agent?: Value): View =>
    (agent === undefined ? simulator : simulator.simulationOf(agent)).world.agent.beliefs;

  const respondent = (view: View): Respondent => {
    const owner = simulator.simulations.find(({ world }) => world.agent.beliefs === view);
    const { agent, facts, inFact, perception } = (owner ?? simulator).world;
    return {
      name: agent.name,
      view,
      vocabulary,
      outlook: view === facts ? inFact : perception,
    };
  };

  const announce = (answer: Answer): void => {
    const { name, cause } = simulator.world.agent;
    lisp.changes++;
    lisp.isAtLineStart = true;
    society.trace.emit("answer", { ...answer, agent: name, cause, span: lisp.span });
  };

  const yesNo = (isSpoken: Value, question: Value, view: View): Value => {
    if (isSpoken !== null) announce(answerYesNo(pattern(question), respondent(view)));
    const answer = trueForm(pattern(question), respondent(view));
    return answer ? literalToValue(answer) : UNKNOWN;
  };

  const wh = (isSpoken: Value, question: Value, view: View): Value => {
    if (isSpoken !== null) announce(answerWh(pattern(question), respondent(view)));
    return toList(whInstances(pattern(question), view).map(literalToValue));
  };

  /** T, NIL or UNKNOWN for a literal; for an evaluable term, its value. */
  const evaluate = (value: Value, view: View): Value => {
    let term = toTerm(value);
    if (mentions(value, isEvaluable)) {
      const variables = new Variables();
      const written = { value, span: lisp.span };
      const condition = readCondition(written, variables, evaluation);
      const scope = { bindings: new Bindings(variables.count), base: 0, view };
      if (condition.isTest && condition.isNegated) return truth(passes(condition, scope));
      term = evaluation.compute(evaluation.compile(written, variables), scope) ?? toTerm(null);
      if (condition.isTest) return toValue(term);
    }
    if (value === null || value === T || typeof term !== "object") return value;
    const literal = pattern(toValue(term));
    if (!literal.ground && instances(atomOf(literal), view).length > 0)
      return truth(!isNegative(literal));
    const verdict = judge(term as Structure, view, respondent(view).outlook);
    return verdict === "unknown" ? UNKNOWN : truth(verdict === "true");
  };

  const peer: Implementation = (_, request) => {
    const [kind, question = null] = check.items(request);
    if (!isNamed(kind, "ynq") && !isNamed(kind, "whq"))
      throw new check.WrongType(request, "(YNQ literal) or (WHQ literal)");
    return (isNamed(kind, "ynq") ? yesNo : wh)(T, question, beliefs());
  };

  const verbalize: Implementation = (_, answer, question = null) => {
    const isUnknown = answer === UNKNOWN && question !== null;
    const text = isUnknown
      ? ignorance(pattern(question), respondent(beliefs()))
      : sentence(pattern(answer), vocabulary);
    lisp.write(`${lisp.isAtLineStart ? "" : "\n"}${text}\n`);
    return null;
  };

  const secondArgument = (predicate: string, subject: Value, view: View): Value => {
    const [found] = instances(structure(predicate, toTerm(subject), variable("?x", 0)), view);
    return found ? toValue(found.args[1]!) : null;
  };

  return readingTheRun({
    "check-yn-fact-in-kb": [
      3,
      5,
      (_, isSpoken, question, table) => yesNo(isSpoken, question, factsOf(table)),
      "(check-yn-fact-in-kb print? question facts)",
    ],
    "check-whq-answer-in-kb": [
      3,
      4,
      (_, isSpoken, question, table) => wh(isSpoken, question, factsOf(table)),
      "(check-whq-answer-in-kb print? question facts)",
    ],
    "check-fact-in-kb": [2, 4, (_, literal, table) => evaluate(literal, factsOf(table))],
    evalfunctionpredicate: [1, 2, (_, value, agent?: Value) => evaluate(value, beliefs(agent))],
    evalfunctionpredicateext: [1, 1, (_, value) => evaluate(value, simulator.world.facts)],
    "peer-into-state": [1, 1, peer],
    verbalize: [1, 3, verbalize],
    "state-node-wff-htable": [
      1,
      1,
      (_, node) => factTable(node instanceof LispArray ? beliefs() : factsOf(node)),
    ],
    "find-location": [2, 2, (_, object, table) => secondArgument("is_at", object, factsOf(table))],
    "price_of?": [1, 1, (_, object) => secondArgument("has_cost", object, beliefs())],
    "elapsed_time?": [0, 0, () => simulator.world.elapsed],
    "current_time?": [0, 0, () => simulator.simulation?.world.clock ?? 0],
  });
}

/** Marks built-ins as giving answers that change as the run goes on. */
function readingTheRun(library: Library): Library {
  const noting =
    (name: string, run: Implementation): Implementation =>
    (lisp, ...args) => {
      const result = run(lisp, ...args);
      const canBeAskedAgain =
        !(result instanceof Cons) && args.every((each) => !mentions(each, isEvaluable));
      lisp.readHost(canBeAskedAgain ? { name, args, result } : undefined);
      return result;
    };
  return Object.fromEntries(
    Object.entries(library).map(([name, [least, most, run, ...usage]]) => [
      name,
      [least, most, noting(name, run), ...usage],
    ]),
  );
}

function pattern(value: Value): Structure {
  return toLiteral(
    { value: isSymbol(value) ? toList([value]) : value, span: undefined },
    new Variables(),
  );
}
