/* What a project file's settings mean. Those that only tune the JVM are accepted, and do nothing. */
import { nearest, ProgramError, throwAll } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import { isStructure, type Term } from "../../logic/term.js";
import { mistakesOf } from "../../program/parsing.js";
import type { ActionRuntime } from "./action.js";
import {
  agentClassNamed,
  type ClassName,
  type ClassRuntime,
} from "./agent-classes/class-instance.js";
import { generatedEnvironment } from "./java/stand-ins.js";
import { textOf } from "./printer.js";
import type { Names } from "./resolution.js";
import type { AgentDeclaration, Word } from "./project-parts.js";
import { defaultExport, findClass } from "./user-modules.js";

export interface AgentOptions {
  sameFocus?: boolean;
  tailCalls?: boolean;
  requeues?: boolean;
  verbosity?: number;
  cyclesPerPerception?: number;
  pace?: { sense: number; deliberate: number; act: number };
}

export type GivenClass = readonly [role: string, { readonly name: ClassName }];

/** Classes that leave an agent's behaviour as it is. */
const NEUTRAL =
  /^(jason\.(asSemantics\.Agent|architecture\.(AgArch|MindInspectorAgArch)|bb\.DefaultBeliefBase|control\.ExecutionControl(GUI)?)|(jaca|c4jason)\.CAgentArch|jacamo\.infra\.JaCaMoAgArch)(\(.*)?$/;

const ALTERNATIVES: Readonly<Record<string, string>> = {
  beliefBaseClass:
    "Use -+ to keep one belief of a predicate, and .save_agent to keep beliefs between runs.",
  executionControl: "Remove it: agents always take their cycles in turn.",
};

/** Throws for a class whose role has no counterpart. */
export function checkClass(role: string, { text, span }: ClassName): void {
  if (NEUTRAL.test(text) || !Object.hasOwn(ALTERNATIVES, role)) return;
  throw new ProgramError(`the ${role} ${text} is Java, which Conatus cannot run`, {
    span,
    fix: ALTERNATIVES[role],
  });
}

/** Whether an agent needs a module for a class in this role. */
function isAgentClass(role: string, { text }: ClassName): boolean {
  return /^agent(Arch)?Class$/.test(role) && !NEUTRAL.test(text);
}

/** The classes in the last argument of `.create_agent`, each with its role. */
export function classesIn(customisations: readonly Term[], span: Span | undefined): GivenClass[] {
  return customisations.flatMap((each): GivenClass[] =>
    isStructure(each) && each.args.length === 1 && each.ground
      ? [[each.functor.name, { name: { text: textOf(each.args[0]!), span } }]]
      : [],
  );
}

/** The classes that make an agent's choices. Throws together the mistakes of all that it is given. */
export function agentClassesAmong(
  runtime: ClassRuntime,
  classes: readonly GivenClass[],
): ClassName[] {
  const mistakes = classes.flatMap(([role, { name }]) => {
    try {
      if (isAgentClass(role, name)) agentClassNamed(runtime, name);
      else checkClass(role, name);
      return [];
    } catch (error) {
      return mistakesOf(error);
    }
  });
  throwAll(mistakes);
  // Mail passes through an architecture before the agent sees it.
  return ["agentArchClass", "agentClass"].flatMap((wanted) =>
    classes.flatMap(([role, { name }]) =>
      role === wanted && isAgentClass(role, name) ? name : [],
    ),
  );
}

/** An agent's options as they are written, for its classes to read. */
export function writtenOptions({ options }: AgentDeclaration): Record<string, string> {
  return Object.fromEntries(options.map(([name, value]) => [name.text, value.text]));
}

/** The module's export, or else what stands in for a class that Jason has generated. */
export function environmentNamed(runtime: ActionRuntime, { text, span }: Word): unknown {
  const found = findClass(runtime, text, span);
  return found.as === "java" && found.generated && found.generated.template !== "action"
    ? generatedEnvironment(runtime, found.generated, text, span)
    : defaultExport(runtime, text, "environment", span, found);
}

export function agentOptions({ options }: AgentDeclaration): AgentOptions {
  const settings: AgentOptions = {};
  const pace = (): NonNullable<AgentOptions["pace"]> =>
    (settings.pace ??= { sense: 1, deliberate: 1, act: 1 });
  for (const [{ text: name }, value] of options) {
    if (name === "events")
      settings.requeues = oneOf(value, ["discard", "requeue", "retrieve"]) === "requeue";
    else if (name === "intBels")
      settings.sameFocus = oneOf(value, ["sameFocus", "newFocus"]) === "sameFocus";
    else if (name === "tro") settings.tailCalls = oneOf(value, ["true", "false"]) === "true";
    else if (name === "verbose") settings.verbosity = whole(value, 0);
    else if (name === "nrcbp") settings.cyclesPerPerception = whole(value, 1);
    else if (name === "cycles_sense") pace().sense = whole(value, 1);
    else if (name === "cycles_deliberate") pace().deliberate = whole(value, 1);
    else if (name === "cycles_act") pace().act = whole(value, 1);
  }
  return settings;
}

const OPTION_NAMES = `beliefs goals events intBels nrcbp verbose synchronised tro qcache qprofiling
  mindinspector rc cycles cycles_sense cycles_deliberate cycles_act`.split(/\s+/);

/** An option of any name is allowed, for the user's own code, so only a near miss gets a warning. */
export function checkOptionNames({ options }: AgentDeclaration, setting: Names): void {
  for (const [{ text, span }] of options) {
    if (OPTION_NAMES.includes(text)) continue;
    const guess = nearest(text, OPTION_NAMES);
    if (guess)
      setting.warn(`the option ${text} does nothing`, { span, fix: `Did you mean ${guess}?` });
  }
}

function oneOf({ text, span }: Word, allowed: readonly string[]): string {
  if (allowed.includes(text)) return text;
  throw new ProgramError(`${text} is not a value of this option`, {
    span,
    fix: `Write one of ${allowed.join(", ")}.`,
  });
}

function whole({ text, span }: Word, least: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new ProgramError(`${text} is not a whole number of ${least} or more`, { span });
}
