/* What "Ann's order" and "the mother of Bob" refer to. */
import { POSSESSION, USER } from "../../explain/wording/lexicon.js";
import type { Phrasing } from "../../explain/wording/phrasing.js";
import type { Span } from "../../kernel/source.js";
import { comparison, GROUP } from "../../logic/amounts.js";
import { bound, denial, isBound } from "../../logic/formula.js";
import { isStructure, Structure, type Term, textAsAtom } from "../../logic/term.js";
import type { Nominal } from "./constituents.js";
import { and, type Discourse, or, twoWays } from "./discourse.js";
import { unitOf } from "./nominals.js";
import { isKnown } from "./phrase-names.js";
import { described, hasMembers } from "./reference.js";

export const HAVE: Phrasing = { style: "verb", words: ["have"], markers: [""] };

/** The verbs whose object can be called their subject's. */
const HOLDING = "own drive ride keep rent run place submit write make book buy".split(" ");

function roleOf({ adjectives, noun }: Pick<Nominal, "adjectives" | "noun">): Phrasing {
  return { style: "be", words: ["the", ...adjectives, noun, "of"] };
}

/** The same in whichever way the agent has it: as an attribute, as a role, or as a thing of that kind that the owner has. */
export function belonging(
  discourse: Discourse,
  nominal: Nominal,
  owner: Term,
  thing: Term,
  isNew = false,
): Term[] {
  const { naming } = discourse;
  const { lexicon } = naming;
  const attribute: Phrasing = { style: "attribute", words: [...nominal.adjectives, nominal.noun] };
  if (isKnown(lexicon, attribute, 2)) return [naming.literal(attribute, [owner, thing])];
  if (isKnown(lexicon, roleOf(nominal), 2) || !(isNew || naming.isKind(nominal.noun)))
    return [naming.literal(roleOf(nominal), [thing, owner])];
  const own: Phrasing = { ...HAVE, words: ["own"] };
  const verb = isKnown(lexicon, own, 2) && !isKnown(lexicon, HAVE, 2) ? own : HAVE;
  return [...nominal.conditions(discourse, thing), naming.literal(verb, [owner, thing])];
}

/** A statement that speaks of one that the agent does not know makes a new thing. */
export function possessed(discourse: Discourse, span: Span, nominal: Nominal, owner: Term): Term {
  const { naming, mood } = discourse;
  const owned: Nominal = {
    ...nominal,
    conditions: (_, thing) => belonging(discourse, nominal, owner, thing),
  };
  // A plan could never find what the agent has no word for, and would be skipped.
  const words = [...nominal.adjectives, nominal.noun];
  const isFindable =
    [roleOf(nominal), { style: "attribute", words } as const].some((each) =>
      isKnown(naming.lexicon, each, 2),
    ) ||
    (naming.isKind(nominal.noun) && isKnown(naming.lexicon, HAVE, 2));
  if (mood === "planned" && isBound(owner) && !isFindable)
    return new Structure(POSSESSION, [owner, words.join(" ")]);
  if (isBound(owner) || !isStructure(owner))
    return described(
      discourse,
      mood === "asserted" && discourse.local.variables.length === 0
        ? discourse.universal
        : discourse.local,
      owned,
      span,
    );
  const name = [...words, "of", owner.functor.name].join("_");
  const spelling = `${possessive(owner, discourse)} ${words.join(" ")}`;
  if (discourse.isWary && discourse.isObjectOfAct) {
    const any = whicheverOwned(nominal, owner, naming.individual(name, spelling));
    return described(discourse, discourse.local, any, span);
  }
  const known = naming.known(name);
  if (known) return discourse.mention(known, nominal.noun);
  const before = naming.coined.length;
  const found = discourse.apart(() => identified(discourse, owned, nominal, owner));
  naming.coined.splice(before);
  if (found?.length === 1) return discourse.mention(found[0]!, nominal.noun);
  if (mood === "asked" || (mood === "supposed" && !discourse.isObjectOfAct && found?.length))
    return described(discourse, discourse.local, owned, span);
  if (found?.length)
    throw twoWays(
      `there are ${found.length} that "${spelling}" could be`,
      span,
      "Name the one that you mean.",
    );
  const thing = naming.individual(name, spelling);
  naming.presupposed.push(
    ...(discourse.apart(() => belonging(discourse, nominal, owner, thing, true)) as Structure[]),
  );
  return discourse.mention(thing, nominal.noun);
}

/** What is forbidden of "Ann's order" holds for the thing of that name, and for whatever else turns out to be one. */
function whicheverOwned(nominal: Nominal, owner: Term, named: Term): Nominal {
  return {
    ...nominal,
    conditions(discourse, thing) {
      const { naming } = discourse;
      // The agent may yet be told that the owner has or owns one, in words that it does not know so far.
      const held = [...HOLDING, "have"]
        .map((verb) => ({ ...HAVE, words: [verb] }))
        .filter((each) => /^(have|own)$/.test(each.words[0]!) || isKnown(naming.lexicon, each, 2))
        .map((each) => naming.literal(each, [owner, thing]));
      return [
        or([
          denial(comparison("\\==", thing, named)),
          and(belonging(discourse, nominal, owner, thing)),
          and([...nominal.conditions(discourse, thing), or(held)]),
        ]),
      ];
    },
  };
}

/** Whatever of that kind the owner has; or else owns, drives, and so on. */
function identified(
  discourse: Discourse,
  owned: Nominal,
  nominal: Nominal,
  owner: Term,
): readonly Term[] | undefined {
  const { naming } = discourse;
  const it = bound("it");
  const had = naming.listener.identify(it, owned.conditions(discourse, it));
  if (had?.length !== 0 || !naming.isKind(nominal.noun)) return had;
  const ties = HOLDING.map((verb) => ({ ...HAVE, words: [verb] }))
    .flatMap((each) => [each, { ...each, isPast: true }])
    .filter((each) => isKnown(naming.lexicon, each, 2))
    .map((each) => naming.literal(each, [owner, it]));
  if (ties.length === 0) return had;
  return naming.listener.identify(it, [...nominal.conditions(discourse, it), or(ties)]);
}

/** "Ann's cats" is each of them. If the agent knows of none, a statement brings them in as a group. */
export function allPossessed(
  discourse: Discourse,
  span: Span,
  nominal: Nominal,
  owner: Term,
): Term {
  const { naming, mood } = discourse;
  const owned: Nominal = {
    ...nominal,
    conditions: (_, thing) => belonging(discourse, nominal, owner, thing, true),
  };
  if (
    mood === "asserted" &&
    isStructure(owner) &&
    !isBound(owner) &&
    !hasMembers(discourse, owned)
  ) {
    const group = new Structure(GROUP, [`${possessive(owner, discourse)} ${unitOf(nominal)}`]);
    naming.presupposed.push(
      ...(discourse.apart(() => owned.conditions(discourse, group)) as Structure[]),
    );
    return group;
  }
  return described(
    discourse,
    mood === "supposed" ? discourse.local : discourse.universal,
    owned,
    span,
    true,
  );
}

/** As the agent would say it. */
function possessive(owner: Structure, { naming }: Discourse): string {
  if (owner === USER || owner === naming.lexicon.self) return owner === USER ? "your" : "my";
  const { name } = owner.functor;
  const capitalised = name
    .replace(/(^|_)\p{Ll}/gu, (start) => start.toUpperCase())
    .replaceAll("_", " ");
  return `${naming.lexicon.spellings.get(textAsAtom(owner)) ?? capitalised}'s`;
}
