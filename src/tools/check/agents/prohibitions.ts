/* Prohibitions that protect less than they seem to. */
import { nameOfDeed } from "../../../intentions/prohibitions/deed.js";
import { nearest, plural } from "../../../kernel/diagnostic.js";
import { isInternalAction, isLiteral } from "../../../languages/agentspeak/forms.js";
import { headOf } from "../../../languages/agentspeak/prohibitions.js";
import {
  callsOf,
  itemsOf,
  labelAnnotations,
  type Mention,
  survey,
  textOf,
} from "../../../languages/agentspeak/survey.js";
import { atomOf } from "../../../logic/literal.js";
import type { Functor, Structure } from "../../../logic/term.js";
import type { Item } from "../../../program/program.js";
import { type Findings, narrowed } from "../finding.js";

/** `builtIns` are the names of the internal actions, which a plan that is taught later could use. */
export function findIdleProhibitions(
  items: readonly Item[],
  mentions: readonly Mention[],
  builtIns: readonly string[],
  findings: Findings,
): void {
  const termsAs = (pattern: RegExp): Structure[] =>
    mentions.flatMap(({ as, term }) => (pattern.test(as) && isLiteral(term) ? term : []));
  const [actions, goals] = [termsAs(/^action$/), termsAs(/^(step !!?|trigger \+!)$/)];
  for (const { form, span } of itemsOf(items, "prohibition")) {
    const head = headOf(form);
    if (!isLiteral(head)) continue;
    const name = nameOfDeed(head);
    if (isInternalAction(head) && builtIns.includes(name)) continue;
    const deeds = head === form.args[0] ? [...actions, ...goals] : goals;
    const namesakes = deeds.filter((each) => nameOfDeed(each) === name);
    const fits = (each: Structure): boolean =>
      each.args.length === head.args.length ||
      (actions.includes(each) && each.args.length > head.args.length);
    if (namesakes.some(fits)) continue;
    const guess = nearest(name, [...deeds.map(nameOfDeed), ...builtIns]);
    const fix = namesakes[0]
      ? `It has ${name} with ${plural(namesakes[0].args.length, "argument")}.`
      : guess
        ? `Did you mean ${guess}?`
        : "If it is a server's tool, check it with: conatus mcp FILE --guard --check -- COMMAND";
    const subject = namesakes[0] ? `${name} with ${plural(head.args.length, "argument")}` : name;
    findings.warn(
      "idle-prohibition",
      narrowed(span, name),
      `this prohibition protects nothing: the agent has no action or goal ${subject}`,
      fix,
    );
  }
  for (const { args, span } of callsOf(mentions, /^\.(called|returned)$/)) {
    const name = isLiteral(args[0]) ? nameOfDeed(args[0]) : undefined;
    const isNamed = (each: Structure): boolean => nameOfDeed(each) === name;
    if (name && span && goals.some(isNamed) && !actions.some(isNamed))
      findings.warn(
        "idle-prohibition",
        span,
        `this never holds: ${name} is a goal, and only actions are counted as calls`,
        "Name an action that its plan does, or have the plan add a belief and test that.",
      );
  }
}

/** After an `{ end }` that comes too early, a prohibition is an ordinary rule, about an action and read by nothing. */
export function findStrayProhibitions(
  items: readonly Item[],
  mentions: readonly Mention[],
  findings: Findings,
): void {
  if (itemsOf(items, "prohibition").length === 0) return;
  const namesAs = (pattern: RegExp): Set<string> =>
    new Set(
      mentions.flatMap(({ as, term }) =>
        pattern.test(as) && isLiteral(term) ? nameOfDeed(atomOf(term)) : [],
      ),
    );
  const [deeds, read] = [
    namesAs(/^(action|step !!?|trigger \+!)$/),
    namesAs(/^(condition|step \?)$/),
  ];
  for (const { form, span } of itemsOf(items, "clause")) {
    const name = nameOfDeed(form.args[0] as Structure);
    if (deeds.has(name) && !read.has(name))
      findings.warn(
        "idle-prohibition",
        narrowed(span, name),
        `this rule forbids nothing, and no condition reads ${name}`,
        "If it is a prohibition, put it between { begin forbid } and { end }.",
      );
  }
}

/** Only what matches a look's trigger is found again for each check. */
export function findLastingFindings(items: readonly Item[], findings: Findings): void {
  const predicatesAs = (mentions: readonly Mention[], pattern: RegExp): Functor[] =>
    mentions.flatMap(({ as, term }) =>
      pattern.test(as) && isLiteral(term) ? atomOf(term).functor : [],
    );
  const read = new Set(predicatesAs(survey(itemsOf(items, "prohibition")), /^condition$/));
  const looks = itemsOf(items, "plan").filter(({ form }) =>
    labelAnnotations(form).some((each) => textOf(each) === "to_know"),
  );
  const sought = new Set(predicatesAs(survey(looks), /^trigger \+\?$/));
  for (const mention of read.size > 0 ? survey(looks) : []) {
    const [added] = predicatesAs([mention], /^step -?\+/);
    if (added && read.has(added) && !sought.has(added) && mention.span)
      findings.warn(
        "lasting-finding",
        narrowed(mention.span, added.name),
        `a prohibition reads ${added.name}, which this look adds in passing, and which is never looked for again`,
        `Give ${added.name} a to_know plan of its own.`,
      );
  }
}
