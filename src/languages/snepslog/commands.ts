/* SNePSLOG's commands. Each reads its own arguments, and returns what is then to be done. */
import { addReadings, readingOf } from "../../agent/readings.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { elementsOf } from "../../logic/formula.js";
import { equal, isStructure, type Structure, type Term } from "../../logic/term.js";
import * as check from "../lisp/checks.js";
import type { Labelling, Mode } from "./knowledge-base.js";
import { type Parser, spellingOf } from "./parser.js";
import { Asked, type Signs, type Wanted } from "./questions.js";
import type { TopLevel } from "./top-level.js";

export type Command = (snepslog: TopLevel) => void;
type Syntax = (parser: Parser) => Command;

function isAtEnd({ scanner }: Parser): boolean {
  return scanner.next.kind === "newline" || scanner.next.kind === "end" || scanner.sees(".");
}

function word(parser: Parser, wanted: string, allowed?: readonly string[]): string {
  const { scanner } = parser;
  const text = spellingOf(scanner.next).toLowerCase();
  if (!/name|string/.test(scanner.next.kind) || (allowed && !allowed.includes(text)))
    throw scanner.unexpected(allowed?.join(" or ") ?? wanted);
  scanner.take();
  return text;
}

function optional<Result>(parser: Parser, read: () => Result): Result | undefined {
  return isAtEnd(parser) ? undefined : read();
}

function patterns(parser: Parser): Term[] {
  const { scanner } = parser;
  if (scanner.sees("{") && scanner.tokenAfter(scanner.next.end).text === "}")
    return [scanner.take(), scanner.take()].flatMap(() => []);
  return scanner.sees("{") ? parser.terms() : [parser.formula()];
}

/** The terms that some patterns match; with no pattern, all. */
function matching(parser: Parser): (snepslog: TopLevel) => Structure[] {
  const given = optional(parser, () => patterns(parser));
  return ({ base }) => given?.flatMap((each) => base.termsLike(each)) ?? base.vocabulary.all();
}

function contains(whole: Term, part: Term): boolean {
  return (
    equal(whole, part) || (isStructure(whole) && whole.args.some((each) => contains(each, part)))
  );
}

function asking(signs: Signs, wants: Wanted): Syntax {
  return (parser) => {
    const formula = parser.formula();
    if (parser.scanner.sees("?") || parser.scanner.sees("!") || parser.scanner.sees("??"))
      parser.scanner.take();
    return (snepslog) => snepslog.ask(new Asked(formula, parser.variables, signs), wants);
  };
}

function activating(asserts: boolean): Syntax {
  return (parser) => {
    const formula = parser.formula();
    if (asserts) parser.scanner.takes("!");
    return (snepslog) => {
      const holders = snepslog.base.beliefs().filter((each) => contains(each, formula));
      snepslog.inferForward(asserts ? [snepslog.assert(formula), ...holders] : holders);
    };
  };
}

function changing(how: "add" | "remove"): Syntax {
  return (parser) => {
    const context = word(parser, "the name of a context");
    const given = patterns(parser);
    return (snepslog) => {
      const { base } = snepslog;
      const terms = given.flatMap((each) => base.termsLike(each));
      const derived =
        how === "remove" && context === base.context
          ? given
              .filter(isStructure)
              .find((each) => each.ground && base.agent.beliefs.find(each)?.isDerived)
          : undefined;
      if (derived)
        snepslog.warn(
          `${base.print(derived)} is derived, not a hypothesis, so it stays`,
          "expert shows what it rests on.",
        );
      base.change(context, terms, how);
    };
  };
}

function setting(what: "isAutomatic" | "breaksTies", name: string): Syntax {
  return (parser) => {
    const choice = optional(parser, () => word(parser, "", ["auto", "manual"]));
    return (snepslog) => {
      if (choice) snepslog.policy[what] = choice === "auto";
      else snepslog.say(`${name} is ${snepslog.policy[what] ? "auto" : "manual"}.`);
    };
  };
}

function tracing(isOn: boolean): Syntax {
  return (parser) => {
    const named: string[] = [];
    while (!isAtEnd(parser))
      named.push(word(parser, "", ["inference", "acting", "translation", "parsing"]));
    return (snepslog) => {
      for (const what of ["inference", "acting"] as const)
        if (named.length === 0 || named.includes(what)) snepslog.tracing.set(what, isOn);
    };
  };
}

/** `rest` is what follows `load` or `demo`. */
export function fileNamedIn(rest: string): string | undefined {
  const [, quoted, bare] = /^\s*(?:"([^"]*)"|(\S+?)\.?(?:\s|$))/.exec(rest) ?? [];
  return quoted ?? bare;
}

function including(isShown: boolean): Syntax {
  return ({ scanner }) => {
    const path = fileNamedIn(scanner.restOfLine());
    if (path === undefined) throw scanner.unexpected("the name of a file");
    return (snepslog) => snepslog.include(path, isShown);
  };
}

const mode =
  (number: Mode): Syntax =>
  (parser) => {
    optional(parser, () => word(parser, "", ["t", "nil"]));
    return (snepslog) => snepslog.reset(number);
  };

const labelling =
  (style: Labelling): Syntax =>
  () =>
  (snepslog) =>
    (snepslog.labelling = style);

const listing: Syntax = (parser) => {
  const terms = matching(parser);
  return (snepslog) => snepslog.show(terms(snepslog));
};

/** A frame's gloss, with its slots filled in. */
function describe(term: Term, snepslog: TopLevel): string {
  const frame = isStructure(term) ? snepslog.frames.get(term.functor.name) : undefined;
  if (typeof term === "string") return term;
  if (!frame?.gloss || !isStructure(term) || term.args.length === 0)
    return snepslog.base.print(term);
  return frame.gloss.replace(/\[([^\]]+)\]/g, (whole, slot: string) => {
    const at = frame.slots.indexOf(slot.toLowerCase());
    if (at === 0) return snepslog.base.vocabulary.spelling(frame.name) ?? frame.name;
    const filler = term.args[at - 1];
    return filler === undefined
      ? whole
      : elementsOf(filler)
          .map((each) => describe(each, snepslog))
          .join(" and ");
  });
}

export const COMMANDS: ReadonlyMap<string, Syntax> = new Map(
  Object.entries<Syntax>({
    ask: asking("positive", "instances"),
    askifnot: asking("negative", "instances"),
    askwh: asking("positive", "substitutions"),
    askwhnot: asking("negative", "substitutions"),
    activate: activating(false),
    "activate!": activating(true),
    perform: (parser) => {
      const act = parser.term();
      return (snepslog) => snepslog.perform(act);
    },

    "add-to-context": changing("add"),
    "remove-from-context": changing("remove"),
    "set-context": (parser) => {
      const context = word(parser, "the name of a context");
      const given = optional(parser, () => patterns(parser)) ?? [];
      return ({ base }) =>
        base.setContext(
          context,
          given.flatMap((each) => base.termsLike(each)),
        );
    },
    "set-default-context": (parser) => {
      const context = word(parser, "the name of a context");
      return ({ base }) => base.enter(context);
    },
    "describe-context": (parser) => {
      const context = optional(parser, () => word(parser, "the name of a context"));
      return (snepslog) => snepslog.show(snepslog.base.hypotheses(context));
    },
    "list-contexts": () => (snepslog) =>
      snepslog.base.contextNames.forEach((name) => snepslog.say(name)),

    "list-asserted-wffs": (parser) => {
      const context = optional(parser, () => word(parser, "the name of a context"));
      return (snepslog) => snepslog.within(context, () => snepslog.show(snepslog.base.beliefs()));
    },
    "list-wffs": () => (snepslog) =>
      snepslog.show(
        [...snepslog.base.everBelieved].map((number) => snepslog.base.vocabulary.wff(number)!),
      ),
    "list-terms": listing,
    show: listing,
    "describe-terms": (parser) => {
      const terms = matching(parser);
      return (snepslog) =>
        terms(snepslog).forEach((each) =>
          snepslog.say(
            `${describe(each, snepslog)
              .replace(/^./u, (first) => first.toUpperCase())
              .replace(/\.$/, "")}.`,
          ),
        );
    },
    "beliefs-about": (parser) => {
      const given = patterns(parser);
      return (snepslog) => {
        const { base } = snepslog;
        const subjects = given.flatMap((each): Term[] =>
          typeof each === "object" ? base.termsLike(each) : [each],
        );
        snepslog.show(
          base.beliefs().filter((belief) => subjects.some((each) => contains(belief, each))),
        );
      };
    },
    normal: labelling("normal"),
    expert: labelling("expert"),
    unlabeled: labelling("unlabeled"),

    "br-mode": setting("isAutomatic", "Belief revision"),
    "br-tie-mode": setting("breaksTies", "Tie breaking"),
    "set-order": (parser) => {
      const name = word(parser, "the name of an order");
      return (snepslog) => snepslog.setOrder(name);
    },

    "set-mode-1": mode(1),
    "set-mode-2": mode(2),
    "set-mode-3": mode(3),
    clearkb: () => (snepslog) => snepslog.clear(),
    // No inference outlasts its question, so there is nothing to clear.
    "clear-infer": () => () => undefined,
    "define-frame": (parser) => {
      const { scanner } = parser;
      const token = scanner.next;
      const name = word(parser, "the name of a predicate");
      if (!scanner.sees("(")) throw scanner.unexpected("a list of slots");
      const { value, span } = scanner.lispForm();
      const slots = locating(span, () =>
        check
          .items(value)
          .map((each) => (each === null ? undefined : check.symbol(each).functor.name)),
      );
      if (slots.length === 0)
        throw new ProgramError("a frame needs a first slot, even if it is nil", { span });
      const gloss = scanner.next.kind === "string" ? spellingOf(scanner.take()) : undefined;
      return (snepslog) => {
        if (token.kind === "name") snepslog.base.name(token.text);
        snepslog.frames.set(name, { name, slots, gloss });
        snepslog.definePath();
      };
    },
    reads: (parser) => {
      const { scanner } = parser;
      const { start } = scanner.next;
      const head = parser.formula();
      if (scanner.next.kind !== "string") throw scanner.unexpected("a pattern in quotes");
      const pattern = scanner.take();
      const reading = readingOf(
        head,
        spellingOf(pattern),
        scanner.span({ start, end: pattern.end }),
      );
      return ({ base }) => addReadings(base.agent, [reading]);
    },
    "define-path": (parser) => {
      const relation = word(parser, "the name of a relation");
      const { value } = parser.scanner.lispForm();
      return (snepslog) => snepslog.definePath(relation, value);
    },
    "undefine-path": (parser) => {
      const relation = word(parser, "the name of a relation");
      return (snepslog) => snepslog.definePath(relation);
    },

    trace: tracing(true),
    untrace: tracing(false),
    load: including(false),
    demo: including(true),
    copyright: () => (snepslog) =>
      snepslog.say(
        "Conatus is under the MIT licence. SNePS is the work of Stuart C. Shapiro and the SNePS Research Group.",
      ),
    lisp: () => (snepslog) => snepslog.isHosted || snepslog.society.stop(),
  }),
);
