import { distance } from "fastest-levenshtein";
import { nearest, plural } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { type Findings, narrowed } from "./finding.js";

/** One mention of a predicate. */
export interface Use {
  readonly name: string;
  readonly arity: number;
  /** Whether it makes the predicate true, asks for it, or may do either. */
  readonly role: "given" | "needed" | "either";
  readonly span: Span | undefined;
}

interface Manner {
  readonly spell?: (name: string) => string;
  /** Whether a proposition entails itself without its last arguments. */
  readonly dropsArguments?: boolean;
}

/** Comparing every two names is quadratic, and a program with more is not written by hand. */
const MOST_PREDICATES = 3000;

/** Stricter than a guess after an error: it must be likelier a slip than another word. */
export function isSlip(name: string, meant: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[_-]/g, "");
  const [shorter, longer] = name.length < meant.length ? [name, meant] : [meant, name];
  if (name === meant || longer.length - shorter.length > 2) return false;
  if (plain(name) === plain(meant)) return true;
  if (
    longer.length < 4 ||
    name[0] !== meant[0] ||
    name.replace(/\d/g, "") === meant.replace(/\d/g, "")
  )
    return false;
  if (/[_-].$|[a-z][A-Z]$/.test(longer) && longer.slice(0, -1).startsWith(shorter.slice(0, -1)))
    return false;
  const isSwap =
    name.length === meant.length &&
    [...name].sort().join() === [...meant].sort().join() &&
    nearest(name, [meant]) !== undefined;
  return isSwap || distance(name, meant) === 1;
}

/** What a name and arity were probably meant to be, as a fix. */
export function suggestion(
  name: string,
  arity: number,
  known: readonly Pick<Use, "name" | "arity">[],
  spell: (name: string) => string = String,
): string | undefined {
  const namesake = known.find((each) => each.name === name && each.arity !== arity);
  const guess = nearest(
    name,
    known.map((each) => each.name),
  );
  return namesake
    ? `Elsewhere ${spell(name)} has ${plural(namesake.arity, "argument")}.`
    : guess && `Did you mean ${spell(guess)}?`;
}

/** Warns of a predicate that is needed and never given, where one just like it is given. The rarer is blamed. */
export function findNearMisses(
  uses: readonly Use[],
  findings: Findings,
  { spell = String, dropsArguments = false }: Manner = {},
): void {
  const predicates = new Map<string, Use[]>();
  for (const use of uses) {
    const key = `${use.name}/${use.arity}`;
    if (!predicates.get(key)?.push(use)) predicates.set(key, [use]);
  }
  if (predicates.size > MOST_PREDICATES) return;
  const isOnly = (role: Use["role"], group: readonly Use[]): boolean =>
    group.every((each) => each.role === role);
  const given = [...predicates.values()].filter((group) =>
    group.some(({ role }) => role === "given"),
  );
  for (const needed of [...predicates.values()].filter((group) => isOnly("needed", group))) {
    const [{ name, arity }] = needed as [Use];
    const other =
      given.find(([each]) => each!.name === name) ??
      given.find(([each]) => each!.arity === arity && isSlip(name, each!.name));
    if (!other) continue;
    const [wrong, [right]] = (
      isOnly("given", other) && other.length < needed.length ? [other, needed] : [needed, other]
    ) as [Use[], [Use]];
    const severity =
      dropsArguments && name === other[0]!.name && arity < other[0]!.arity ? "hint" : "warning";
    for (const use of wrong) {
      const subject =
        use.name === right.name
          ? `${spell(use.name)} with ${plural(use.arity, "argument")}`
          : spell(use.name);
      findings.warn(
        "near-miss",
        use.span && narrowed(use.span, spell(use.name), spell === String ? "" : "i"),
        `nothing ${use.role === "needed" ? "states" : "uses"} ${subject}`,
        suggestion(use.name, use.arity, [right], spell) ?? `Did you mean ${spell(right.name)}?`,
        { severity },
      );
    }
  }
}
