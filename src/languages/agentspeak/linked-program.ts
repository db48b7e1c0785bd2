import type { Agent } from "../../agent/agent.js";
import type { Reading } from "../../agent/readings.js";
import type { Rule } from "../../beliefs/belief.js";
import { type Commitment, type Plan, PlanLibrary } from "../../intentions/configuration.js";
import type { Prohibition } from "../../intentions/prohibitions/prohibition.js";
import type { Source, Span } from "../../kernel/source.js";
import { predicateOf } from "../../logic/literal.js";
import type { Functor, Structure } from "../../logic/term.js";
import type { Item } from "../../program/program.js";
import { isFromPddl } from "./operator-labels.js";
import { mergePlan } from "./plan-merging.js";

export interface InitialLiteral {
  /** It has a source, unless it is a ground belief with no annotations. Its variables are numbered from 0. */
  readonly literal: Structure;
  readonly span: Span | undefined;
}

export interface InitialRule {
  readonly form: Structure;
  readonly make: () => Rule;
  readonly span: Span | undefined;
}

/** What a program gave the agents that started from it, besides plans. */
export interface Origin {
  /** Undefined for a program in another language. */
  readonly file: string | undefined;
  readonly namespaces: ReadonlyMap<string, number>;
  /** The predicates of its facts. */
  readonly predicates: readonly Functor[];
  readonly rules: readonly Structure[];
  readonly derivations: readonly InitialLiteral[];
  /** A snapshot from before version 0.5 has none. */
  readonly prohibitions?: readonly Prohibition[];
  /** Left out if it has none. */
  readonly readings?: readonly Reading[];
  readonly patterns: readonly Structure[];
  readonly inclusionCount: number;
  /** A snapshot from before version 0.5 has none. */
  readonly includedTexts?: readonly string[];
}

export interface Inclusion {
  readonly source: Source;
  readonly include: (agent: Agent) => void;
}

/** A program as it is linked in one society. Any number of agents can start from it. */
export class LinkedProgram {
  /** The name of its AgentSpeak source. */
  file: string | undefined = undefined;
  /** The numbers of the namespaces that its own source declares. */
  namespaces: ReadonlyMap<string, number> = new Map();
  /** The data that it was linked from, with its names resolved and with what its directives bring in. */
  readonly items: Item[] = [];
  readonly beliefs: (InitialLiteral | InitialRule)[] = [];
  readonly goals: InitialLiteral[] = [];
  readonly plans: Plan[] = [];
  /** The rules between `{ begin derive }` and `{ end }`. */
  readonly derivations: InitialLiteral[] = [];
  readonly prohibitions: Prohibition[] = [];
  readonly readings: Reading[] = [];
  /** Sources in other languages, each as what it does to an agent. */
  readonly inclusions: Inclusion[] = [];
  readonly commitments: Commitment[] = [];
  readonly maintained: Structure[] = [];
  /** The directives that the commitments come from, as they were written. */
  readonly patterns: Structure[] = [];
  private readonly labels = new Set<Structure["functor"]>();
  private lazyLibrary: PlanLibrary | undefined = undefined;

  /** To be read only when the program is complete. */
  get library(): PlanLibrary {
    const inOrder = (): Plan[] =>
      this.plans.toSorted((one, other) => Number(isFromPddl(one)) - Number(isFromPddl(other)));
    return (this.lazyLibrary ??= new PlanLibrary(inOrder(), this.commitments, this.maintained));
  }

  get origin(): Origin {
    const { file, namespaces, beliefs, derivations, prohibitions, patterns, inclusions } = this;
    const rules: Structure[] = [];
    const predicates = new Set<Functor>();
    beliefs.forEach((each) =>
      "make" in each ? rules.push(each.form) : predicates.add(predicateOf(each.literal)),
    );
    return {
      file,
      namespaces,
      predicates: [...predicates],
      rules,
      derivations,
      prohibitions,
      ...(this.readings.length > 0 && { readings: this.readings }),
      patterns,
      inclusionCount: inclusions.length,
      includedTexts: inclusions.map(({ source }) => source.text),
    };
  }

  addPlan(plan: Plan): void {
    if (this.labels.has(plan.label.functor)) mergePlan(this.plans, plan);
    else this.plans.push(plan);
    this.labels.add(plan.label.functor);
  }

  include(other: LinkedProgram): void {
    other.items.forEach((item) => this.items.push(item));
    other.beliefs.forEach((belief) => this.beliefs.push(belief));
    for (const goal of other.goals) this.goals.push(goal);
    for (const plan of other.plans) this.addPlan(plan);
    this.derivations.push(...other.derivations);
    this.prohibitions.push(...other.prohibitions);
    this.readings.push(...other.readings);
    this.inclusions.push(...other.inclusions.filter((each) => !this.inclusions.includes(each)));
    this.commitments.push(...other.commitments);
    this.maintained.push(...other.maintained);
    this.patterns.push(...other.patterns);
  }
}
