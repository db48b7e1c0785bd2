/* The classes that a project names, and what its agents ask of them. */
import { type Diagnostic, throwAll } from "../../kernel/diagnostic.js";
import type { Files, Source, Span } from "../../kernel/source.js";
import { actionName, classOfAction } from "../../languages/agentspeak/action-table.js";
import { isInternalAction } from "../../languages/agentspeak/forms.js";
import type { LinkedProgram } from "../../languages/agentspeak/linked-program.js";
import { readProject } from "../../languages/agentspeak/project-file.js";
import { classesIn } from "../../languages/agentspeak/project-options.js";
import type { ClassReference } from "../../languages/agentspeak/project-parts.js";
import { programOf } from "../../languages/agentspeak/project.js";
import { AgentSpeak } from "../../languages/agentspeak/runtime.js";
import {
  callsOf,
  itemsOf,
  type Mention,
  survey,
  textOf,
} from "../../languages/agentspeak/survey.js";
import { FULL_DIALECT } from "../../library/full-dialect.js";
import { isProject, languageOf } from "../../library/languages.js";
import { splitList } from "../../logic/list.js";
import { mistakesOf } from "../../program/parsing.js";
import type { Item } from "../../program/program.js";
import { Society } from "../../society/society.js";

export interface NamedClass {
  /** `environment`, `action`, `function`, `artifact`, or the word before it in a project file, such as `agentClass`. */
  readonly role: string;
  readonly name: string;
  readonly span: Span | undefined;
  /** Those that a project file gives it. */
  readonly args?: ClassReference["args"];
}

export interface SurveyedProgram {
  readonly items: readonly Item[];
  readonly mentions: readonly Mention[];
}

const BUILT_IN = new Set(FULL_DIALECT.actions.map((each) => classOfAction(actionName(each))));

export class Inventory {
  readonly programs: SurveyedProgram[] = [];
  readonly runtime: AgentSpeak;
  hasArtifacts = false;
  private readonly declared: NamedClass[] = [];
  private readonly followed = new Set<string>();

  /** Throws the mistakes of the project and its agents, since a skeleton made without those agents would lack their actions. */
  constructor(source: Source, files: Files) {
    // With a module for every name, a program links whatever it lacks.
    const lenient: Files = {
      read: (path, from) => files.read(path, from),
      import: () => ({ default: () => undefined }),
    };
    this.runtime = new AgentSpeak(new Society(), lenient, FULL_DIALECT, (included) =>
      (languageOf(included.name) ?? "agentspeak") === "agentspeak"
        ? undefined
        : { source: included, include: () => undefined },
    );
    if (isProject(source.name)) this.addProject(source);
    else this.add(this.runtime.loader.compile(source));
  }

  get mentions(): Mention[] {
    return this.programs.flatMap(({ mentions }) => mentions);
  }

  /** Each once, at the first place that names it. */
  get classes(): NamedClass[] {
    const all = new Map<string, NamedClass>();
    for (const each of [...this.declared, ...this.programs.flatMap((one) => this.namedBy(one))])
      if (!all.has(each.name)) all.set(each.name, each);
    return [...all.values()];
  }

  /** Takes in the agent's file that a text names, if it does, since an agent may be started from it as the run goes. */
  follow(text: string, span: Span | undefined): void {
    const { loader } = this.runtime;
    if (!/\.asl$/i.test(text) || this.followed.has(text) || !loader.has(text, span)) return;
    this.followed.add(text);
    try {
      this.add(loader.load(text, span));
    } catch (error) {
      // Such a file stops no run until it is wanted.
      mistakesOf(error);
    }
  }

  private addProject(source: Source): void {
    const { runtime, declared } = this;
    const project = readProject(source, runtime.files);
    const declare = (role: string, reference: ClassReference | undefined): void => {
      if (reference)
        declared.push({ role, ...reference, name: reference.name.text, span: reference.name.span });
    };
    runtime.loader.project = source;
    runtime.loader.sourcePath.push(...project.sourcePath);
    this.hasArtifacts = project.hasArtifacts;
    for (const each of project.environments) declare("environment", each);
    declare("executionControl", project.executionControl);
    for (const { type } of project.artifacts) declare("artifact", type);
    const mistakes = new Map<string, Diagnostic>();
    for (const agent of project.agents) {
      for (const [role, reference] of agent.classes) declare(role, reference);
      try {
        this.add(programOf(runtime, agent));
      } catch (error) {
        for (const each of mistakesOf(error))
          mistakes.set(`${each.span?.source.name} ${each.span?.start} ${each.message}`, each);
      }
    }
    throwAll([...mistakes.values()]);
  }

  private add(program: LinkedProgram): void {
    const items = [...new Set(program.items)];
    const mentions = survey(items);
    this.programs.push({ items, mentions });
    for (const { term, span } of mentions) if (typeof term === "string") this.follow(term, span);
  }

  private namedBy({ items, mentions }: SurveyedProgram): NamedClass[] {
    const functions = itemsOf(items, "directive").flatMap(({ form: { functor, args }, span }) =>
      functor.name === "register_function" && typeof args[2] !== "string"
        ? { role: "function", name: args[0] as string, span }
        : [],
    );
    const actions = mentions.flatMap(({ as, term, span }) =>
      as === "action" &&
      isInternalAction(term) &&
      !this.runtime.functions.usages.has(term.functor.name) &&
      !BUILT_IN.has(classOfAction(term.functor.name))
        ? { role: "action", name: classOfAction(term.functor.name), span }
        : [],
    );
    const ofCreated = callsOf(mentions, /^\.create_agent$/).flatMap(({ args, span }) =>
      classesIn(splitList(args[2] ?? 0).items, span).map(([role, { name }]) => ({
        role,
        name: name.text,
        span,
      })),
    );
    const artifacts = callsOf(mentions, /^makeArtifact$/).flatMap(({ args: [, type], span }) => {
      const name = textOf(type);
      return name === undefined ? [] : { role: "artifact", name, span };
    });
    return [...functions, ...actions, ...ofCreated, ...artifacts];
  }
}
