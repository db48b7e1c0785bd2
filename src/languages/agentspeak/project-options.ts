/* What a project file's settings mean. Those that only tune the JVM are accepted, and do nothing. */
import { nearest, ProgramError } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";
import type { ActionRuntime } from "./action.js";
import { generatedEnvironment } from "./java/stand-ins.js";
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

/** Classes that leave an agent's behaviour as it is. */
const NEUTRAL =
  /^(jason\.(asSemantics\.Agent|architecture\.(AgArch|MindInspectorAgArch)|bb\.DefaultBeliefBase|control\.ExecutionControl(GUI)?)|(jaca|c4jason)\.CAgentArch|jacamo\.infra\.JaCaMoAgArch)(\(.*)?$/;

const ALTERNATIVES: Readonly<Record<string, string>> = {
  agentClass:
    "Choose among plans with a select__option rule, and filter messages with +!kqml_received plans.",
  agentArchClass: "Put its perception and action in an environment: see docs/environments.md.",
  beliefBaseClass:
    "Use -+ to keep one belief of a predicate, and .save_agent to keep beliefs between runs.",
  executionControl: "Remove it: agents always take their cycles in turn.",
};

export function checkClass(role: string, name: string, span: Span | undefined): void {
  if (NEUTRAL.test(name) || !Object.hasOwn(ALTERNATIVES, role)) return;
  throw new ProgramError(`the ${role} ${name} is Java, which Conatus cannot run`, {
    span,
    fix: ALTERNATIVES[role],
  });
}

/** The module's export, or else what stands in for a class that Jason has generated. */
export function environmentNamed(runtime: ActionRuntime, { text, span }: Word): unknown {
  const found = findClass(runtime, text, span);
  return found.as === "java" && found.generated && found.generated.template !== "action"
    ? generatedEnvironment(runtime, found.generated, text, span)
    : defaultExport(runtime, text, "environment", span, found);
}

export function agentOptions({ options, classes }: AgentDeclaration): AgentOptions {
  for (const [role, { name }] of classes) checkClass(role, name.text, name.span);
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
