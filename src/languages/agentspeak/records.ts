import { constants, made, type RecordType, state } from "../../kernel/record-types.js";
import { Source, type Span } from "../../kernel/source.js";
import { type Annotations, type Functor, Structure, type Term } from "../../logic/term.js";
import { VALUE } from "../../reasoning/implication.js";
import { Call } from "./action.js";
import { AnnotatedAnswer } from "./actions/annotated-answer.js";
import { ScheduledEvent, TimedWait } from "./actions/time.js";
import { ClassInstance } from "./agent-classes/class-instance.js";
import { ClassSelectors, selectByClass } from "./agent-classes/class-selectors.js";
import { AgentState } from "./agent-state.js";
import {
  Addition,
  Aggregation,
  Conclusion,
  Count,
  Existence,
  Extreme,
  InstanceList,
  InstanceSet,
} from "./aggregates.js";
import { AskedQuestion } from "./asked-questions.js";
import { BodyLinker } from "./bodies.js";
import { SortedTable, TermQueue } from "./collections.js";
import { Compiler } from "./compiler.js";
import { describeFailure, selectByRule } from "./conduct.js";
import { Directory } from "./directory.js";
import { spanOf, spans, SYNTAX_FUNCTORS } from "./forms.js";
import { AtBase, FormulaLinker, RuleCall } from "./formulas.js";
import { FunctionFunctor } from "./function-table.js";
import { JavaRandom } from "./java-random.js";
import { Numbering } from "./numbering.js";
import { AllSlices, Draws, Range, RowOptions, Slices } from "./options.js";
import { Planning } from "./patterns.js";
import { Shutdown } from "./platform.js";
import { printSafely } from "./printer.js";
import { OutsideQuestion } from "./questions.js";
import { Template } from "./syntax/template.js";
import { UserActuator } from "./user-actions.js";

export const AGENTSPEAK_RECORDS: readonly RecordType[] = [
  ...constants(
    Object.fromEntries(
      SYNTAX_FUNCTORS.map((each) => [
        `${each.isComputed ? "operator" : "syntax"} ${each.name}/${each.arity}`,
        each,
      ]),
    ),
  ),
  ...constants({
    "print AgentSpeak": printSafely,
    "describe failure": describeFailure,
    "select by rule": selectByRule,
    "select by class": selectByClass,
    "value of an expression": VALUE,
  }),
  made("written structure", Structure, {
    when: (term) => spans.has(term),
    parts: (term): [Span, Functor, Annotations | undefined, ...Term[]] => [
      spanOf(term)!,
      term.functor,
      term.annotations,
      ...term.args,
    ],
    make([span, functor, annotations, ...args]) {
      const term = new Structure(functor, args, annotations);
      spans.set(term, span);
      return term;
    },
  }),
  // Its values are in the terms that were read from it, and only its text is needed for their spans.
  made("template", Template, {
    parts: ({ name, text }) => [name, text],
    make: (parts) => new Source(...parts) as Template,
  }),
  made("function", FunctionFunctor, {
    parts: ({ runtime, name, arity }) => [
      runtime,
      name,
      arity,
      runtime.functions.declarations.get(name),
    ],
    make: ([runtime, name, arity, declaration]) =>
      runtime.functions.restoredFunctor(name, arity, declaration),
  }),
  made("compiler", Compiler, {
    parts: ({ runtime, clause, span }) => [runtime, clause, span],
    make: (parts) => new Compiler(...parts),
  }),
  made("body linker", BodyLinker, {
    parts: ({ compiler, part }) => [compiler, part],
    make: (parts) => new BodyLinker(...parts),
  }),
  made("formula linker", FormulaLinker, {
    parts: ({ compiler, part }) => [compiler, part],
    make: (parts) => new FormulaLinker(...parts),
  }),
  made("planning", Planning, {
    parts: ({ goal, compiler }) => [goal, compiler],
    make: (parts) => new Planning(...parts),
  }),
  made("table", SortedTable, {
    parts: ({ name, entries }) => [name as "map" | "set", entries],
    make: (parts) => new SortedTable(...parts),
  }),
  made("term queue", TermQueue, {
    parts: ({ isByPriority, waiting }) => [isByPriority, waiting],
    make: (parts) => new TermQueue(...parts),
  }),
  made("Java random", JavaRandom, {
    parts: ({ position }) => [position],
    make: ([position]) => JavaRandom.resuming(position),
  }),
  made("rows", RowOptions, {
    parts: ({ rows, columns }) => [
      Array.from({ length: rows.length }, (_, at) => rows.at(at)!),
      columns,
    ],
    make: (parts) => new RowOptions(...parts),
  }),
  made("instance of agent class", ClassInstance, {
    parts: (instance) => [instance.runtime, instance.name, instance.methods, instance.save()],
    make: (parts) => ClassInstance.revive(...parts),
  }),
  state("class selectors", ClassSelectors),
  state("range", Range),
  state("draws", Draws),
  state("slices", Slices),
  state("all slices", AllSlices),
  state("count", Count),
  state("existence", Existence),
  state("instance list", InstanceList),
  state("instance set", InstanceSet),
  state("extreme", Extreme),
  state("aggregation", Aggregation),
  state("addition to aggregate", Addition),
  state("conclusion of aggregate", Conclusion),
  state("test at base", AtBase),
  state("rule call", RuleCall),
  state("annotated answer", AnnotatedAnswer),
  state("AgentSpeak state", AgentState),
  state("numbering", Numbering),
  state("directory", Directory),
  state("asked question", AskedQuestion),
  state("outside question", OutsideQuestion),
  state("timed wait", TimedWait),
  state("scheduled event", ScheduledEvent),
  state("shutdown", Shutdown),
  state("call", Call),
  state("user actuator", UserActuator),
];
