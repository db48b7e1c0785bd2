/* What the user says after `(listen!)`: questions, which become wishes of the user's, and facts. */
import { USER } from "../../explain/wording/lexicon.js";
import { ProgramError } from "../../kernel/diagnostic.js";
import { sourced } from "../../logic/annotations.js";
import { atomOf, complement, isNegative } from "../../logic/literal.js";
import { type Structure, structure } from "../../logic/term.js";
import { variablesOf } from "../../logic/variables.js";
import * as check from "../lisp/checks.js";
import type { Machine } from "../lisp/machine.js";
import { brief } from "../lisp/printer.js";
import {
  Cons,
  isNamed,
  isSymbol,
  type LispSymbol,
  list,
  spanOf,
  toList,
  type Value,
} from "../lisp/values.js";
import { toLiteral, type Written, writtenItems } from "./literals.js";
import { frozen, isVariableName, printLiteral, request, Variables } from "./vocabulary.js";
import type { World } from "./world.js";

const KINDS = ["ask-yn", "ask-wh", "tell"] as const;
/** The manual has predicates begin with a verb in the third person. These are the usual ones. */
const VERB_PHRASE = /^(is|are|was|has|have|can|does)[-_+]/;
const EXAMPLE =
  "Write, for example, ((ask-yn (guru can_talk)) (ask-wh (?x is_at home)) (tell (guru is_wise))).";

interface Utterance {
  readonly kind: (typeof KINDS)[number];
  readonly literal: Structure;
}

/** Whether a form is meant for the agent's ears, rather than to be evaluated. */
export function isSpeech(value: Value): boolean {
  return (
    value === null ||
    (value instanceof Cons && (value.car instanceof Cons || kindOf(value.car) !== undefined))
  );
}

/** Either all that was said is taken in or, if any of it is malformed, none. */
export function hear(speech: Written, world: World, lisp: Machine): void {
  const isSingle = speech.value instanceof Cons && !(speech.value.car instanceof Cons);
  const utterances = (isSingle ? [speech] : writtenItems(speech.value, speech.span)).map((item) =>
    parse(item, world),
  );
  for (const { kind, literal } of utterances) {
    if (kind !== "tell") {
      const question = structure(kind === "ask-yn" ? "whether" : "answer_to_whq", frozen(literal));
      world.apply({ adds: [request(world.self, question)], deletes: [] }, sourced(USER));
    } else if (!tellFact(literal, world)) {
      lisp.write(
        `${printLiteral(literal)} is not true in this world, so ${world.agent.name} is not told it.\n`,
      );
    }
  }
}

/** The agent is told only what is true. Returns whether this is. */
export function tellFact(literal: Structure, world: World): boolean {
  if (world.inFact.holds(atomOf(literal), world.facts) === isNegative(literal)) return false;
  world.agent.beliefs.retract(complement(literal));
  world.apply(
    { adds: [structure("tells", USER, structure("that", literal))], deletes: [] },
    sourced(USER),
  );
  return true;
}

function kindOf(value: Value): Utterance["kind"] | undefined {
  return KINDS.find((kind) => isNamed(value, kind));
}

function parse({ value, span }: Written, world: World): Utterance {
  const [head = null, ...rest] = value instanceof Cons ? check.items(value) : [];
  const kind = kindOf(head);
  const [content, extra] = rest.length === 2 && rest[0] === USER ? rest.slice(1) : rest;
  if (!kind || !(content instanceof Cons) || extra !== undefined) {
    throw new ProgramError(`${brief(value)} is not something that the agent can be asked or told`, {
      span,
      fix: EXAMPLE,
    });
  }
  const literal = toLiteral({ value: predicateFirst(content, world), span }, new Variables());
  if (kind === "tell" && !literal.ground) {
    throw new ProgramError(
      `a fact that is told cannot have the variable ${variablesOf(literal)[0]!.name}`,
      { span },
    );
  }
  return { kind, literal };
}

/** The outermost literal comes subject first. The other order is taken too, where it is plain. */
function predicateFirst(content: Cons, world: World): Value {
  const [first = null, second, ...rest] = check.items(content);
  if (isNamed(first, "not") && second instanceof Cons && rest.length === 0)
    return list(first, predicateFirst(second, world));
  if (second === undefined) return content;
  const couldBePredicate = isSymbol(second) && !isVariableName(second);
  const isAlreadyFirst =
    isSymbol(first) &&
    !isVariableName(first) &&
    (!couldBePredicate || likenessToPredicate(first, world) > likenessToPredicate(second, world));
  if (isAlreadyFirst) return content;
  if (couldBePredicate) return toList([second, first, ...rest]);
  throw new ProgramError(`${brief(content)} has no predicate`, {
    span: spanOf(content),
    fix: EXAMPLE,
  });
}

/**
 * The evidence that a name is a predicate rather than a subject. To have one argument somewhere is no evidence,
 * since that is true of a type, and a type such as `pizza` can also be asked about.
 */
function likenessToPredicate(symbol: LispSymbol, { facts }: World): number {
  const { name } = symbol.functor;
  const uses = facts
    .literals()
    .map((fact) => atomOf(fact).functor)
    .filter((each) => each.name === name);
  if (facts.about(symbol).length > 0) return uses.length > 0 ? 0 : -1;
  return VERB_PHRASE.test(name) ? 2 : uses.some(({ arity }) => arity > 1) ? 1 : 0;
}
