/* What a client may say to a served agent. It is taken to be a model that may have been misled. */
import { MENTAL_ACTS } from "../../intentions/mental-acts.js";
import { isOwnGoal } from "../../intentions/own-goals.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { Source, whole } from "../../kernel/source.js";
import { Dependencies } from "../../languages/agentspeak/dependencies.js";
import {
  AND,
  isInternalAction,
  isLiteral,
  NOT,
  OR,
  RELATIONS,
} from "../../languages/agentspeak/forms.js";
import { isOpenFormula } from "../../languages/agentspeak/formulas.js";
import { print } from "../../languages/agentspeak/printer.js";
import { isPure } from "../../languages/agentspeak/purity.js";
import { tokenize } from "../../languages/agentspeak/syntax/tokens.js";
import { isFact } from "../../languages/english/telling.js";
import { entriesIn } from "../../languages/english/tokens.js";
import type { Agent } from "../../library/agent.js";
import { Formula, formula, sourceOf, type Value } from "../../library/formula.js";
import type { Society } from "../../library/society.js";
import { conversationWith } from "../../library/talk.js";
import { partsOf } from "../../logic/formula.js";
import { OBJECT } from "../../logic/object.js";
import { fromPlain, json } from "../../logic/plain.js";
import { isStructure, Structure, type Term } from "../../logic/term.js";

/** The internal actions that only read. Those that take a formula have its place among their arguments. */
const READERS = new Map([
  ...".member .nth .length .empty .list .number .string .atom .sort .reverse .field .substring .lower_case .upper_case .concat"
    .split(" ")
    .map((name) => [name, -1] as const),
  [".count", 0],
  [".findall", 1],
  [".setof", 1],
]);

/** A formula in which each variable that has a value stands for that. The values stay data. */
export function withValues(text: string, values: Readonly<Record<string, unknown>> = {}): Formula {
  const holes = tokenize(text).filter(
    (each) => /^\p{Lu}/u.test(each.text) && Object.hasOwn(values, each.text),
  );
  const unused = Object.keys(values).find((name) => !holes.some((each) => each.text === name));
  if (unused !== undefined) throw new ProgramError(`the formula has no variable ${unused}`);
  const pieces = [0, ...holes.map(({ end }) => end)].map((start, at) =>
    text.slice(start, holes[at]?.start),
  );
  return new Formula(
    pieces,
    holes.map((each) => fromPlain(json(values[each.text] as Value))),
  );
}

/** Each method returns what it was given, ready for the agent, or throws. */
export class Screen {
  constructor(
    private readonly society: Society,
    private readonly agent: Agent,
    private readonly isTrusting: boolean,
  ) {}

  question(code: Formula): Term {
    const term = this.read(code);
    if (!this.isTrusting) checkCondition(term);
    return term;
  }

  goal(code: Formula): Formula {
    const [sourced, literal] = this.literal(code, "a goal");
    if (isOwnGoal(literal))
      throw new ProgramError(`${literal.functor.name} is not a goal for a client`);
    return sourced;
  }

  fact(code: Formula): [Formula, Structure] {
    const [sourced, literal] = this.literal(code, "a fact");
    if (!literal.ground) throw new ProgramError("a fact cannot have variables");
    this.checkTellable([literal]);
    return [sourced, literal];
  }

  /** Throws unless the text is one sentence of this kind. It reads in the agent's words, which may draw conclusions. */
  sentence(text: string, kind: "question" | "statement" | "request"): void {
    const [entry, more] = entriesIn(whole(new Source("the sentence", text)));
    if (!entry || more || !("tokens" in entry))
      throw new ProgramError("give one sentence at a time");
    const { meaning, naming } = conversationWith(this.agent.mind, this.society.host.society).read(
      entry,
    );
    const found = /^(statement|request|prohibition)$/.test(meaning.kind)
      ? meaning.kind
      : meaning.kind === "stop"
        ? "command"
        : "question";
    if (found !== kind) throw new ProgramError(`that is a ${found}, and this tool takes a ${kind}`);
    if (this.isTrusting) return;
    if (meaning.kind === "statement") {
      const formulas = [...naming.presupposed, ...(meaning.formulas as Structure[])];
      if (!formulas.every(isFact)) throw new ProgramError("a client cannot add rules or plans");
      // What someone is said to know is so.
      this.checkTellable(formulas.flatMap(partsOf).filter(isLiteral));
    }
    if (meaning.kind === "act-question" && /^(plans|what is forbidden)$/.test(meaning.asks))
      throw new ProgramError("a client cannot read the agent's plans or prohibitions");
    if (meaning.kind === "request") this.checkRequest(meaning.act);
  }

  /** The goals of an English request do not have the client as their source, and so would pass a rule about that. */
  private checkRequest(act: Term): void {
    const { prohibitions } = this.agent.mind.executive;
    for (const part of partsOf(act).filter(isStructure)) {
      const { name } = part.functor;
      if (MENTAL_ACTS.has(name))
        throw new ProgramError("a client cannot ask the agent to change its beliefs");
      if (prohibitions?.about(part).some(({ head }) => head.annotations))
        throw new ProgramError(
          `a client cannot ask for ${name} in English, since a prohibition depends on who asks`,
          {
            fix: "Give the goal as a literal.",
          },
        );
    }
  }

  private checkTellable(literals: readonly Structure[]): void {
    if (this.isTrusting) return;
    const dependencies = new Dependencies(this.agent.mind);
    const read = literals.find((each) => dependencies.include(each));
    if (read)
      throw new ProgramError(
        `a client cannot tell ${print(read)}, since a prohibition depends on that`,
      );
  }

  /** The source is put on a line of its own, where no comment can hide it. */
  private literal(code: Formula, what: string): [Formula, Structure] {
    const term = this.read(code);
    if (!isLiteral(term) || isInternalAction(term) || isOpenFormula(term) || term.annotations)
      throw new ProgramError(`${what} must be one literal with no annotations, such as at(hall)`);
    if (!this.isTrusting) term.args.forEach(checkData);
    return [joinedLines(code, formula`[source(client)]`), term];
  }

  private read(code: Formula): Term {
    const { host } = this.society;
    return host.reporting(() => host.runtime.readTerm(sourceOf("the formula", code)));
  }
}

function joinedLines(first: Formula, second: Formula): Formula {
  return new Formula(["", "\n", ""], [first, second]);
}

function checkCondition(term: Term): void {
  if (!isStructure(term) || isOpenFormula(term)) throw refusal(term);
  const { functor, args } = term;
  if (functor === AND || functor === OR || functor === NOT) return args.forEach(checkCondition);
  // Taking a literal apart would also let one be put together.
  const isRelation = RELATIONS.get(functor.name) === functor && functor.name !== "=..";
  const place = READERS.get(functor.name);
  if (!isRelation && place === undefined && (!isLiteral(term) || isInternalAction(term)))
    throw refusal(term);
  args.forEach((each, at) => (at === place ? checkCondition : checkData)(each));
  term.annotations?.items.forEach(checkData);
}

/** A rule might ask its argument as a question, so nothing in one may be code. */
function checkData(whole: Term): void {
  for (const open = [whole]; open.length > 0;) {
    const term = open.pop()!;
    if (!isStructure(term)) continue;
    const { functor, args, annotations } = term;
    if (functor.isComputed && READERS.has(functor.name)) checkCondition(term);
    else if (isInternalAction(term) && !functor.isComputed) throw refusal(term);
    else if (
      functor !== OBJECT &&
      !isPure(
        new Structure(
          functor,
          args.map(() => 0),
        ),
      )
    )
      throw refusal(term);
    else open.push(...args, ...(annotations?.items ?? []));
  }
}

function refusal(term: Term): ProgramError {
  return new ProgramError(`a client cannot use ${print(term)}`, {
    fix: "Use literals, &, |, not, comparisons, arithmetic, .count and .findall.",
  });
}
