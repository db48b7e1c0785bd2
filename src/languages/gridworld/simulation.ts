import type { Agent } from "../../agent/agent.js";
import { addReadings, type Reading } from "../../agent/readings.js";
import { Deliberation } from "../../agent/deliberating.js";
import type { ChosenAction, Scene, Situation } from "../../agent/skills.js";
import type { Activity, GoalEnd, GoalObserver } from "../../intentions/configuration.js";
import { rounded } from "../../logic/arithmetic.js";
import { type Structure, structure, type Term, variable } from "../../logic/term.js";
import type { RuleSet } from "../../reasoning/implication.js";
import type { Outlook } from "../../reasoning/introspection.js";
import type { Doubts, Motivation, Prospect } from "../../search/motivation.js";
import type { Action, Operator } from "../../search/operator.js";
import type { Environment } from "../../society/environment.js";
import type { Society } from "../../society/society.js";
import * as check from "../lisp/checks.js";
import { Cons, isSymbol, type Value } from "../lisp/values.js";
import { compileActual } from "./actuals.js";
import type { Catalogue, Level } from "./catalogue.js";
import type { ActualDefinition, ModelDefinition } from "./definitions.js";
import { tellFact } from "./dialogue.js";
import { type Evaluation, isFunctionName } from "./evaluation.js";
import { ExogenousEvent } from "./events.js";
import { Execution, type Procedure } from "./execution.js";
import { FieldCompiler } from "./fields.js";
import { ModelOperator } from "./models.js";
import { WorldValues } from "./motivation.js";
import { Parameters } from "./parameters.js";
import { declaredIn, readingsIn } from "./readings.js";
import { positionPhrase } from "./roadmap.js";
import { MAINTAINED_PREDICATES, type Reality } from "./reality.js";
import { checkNegations } from "./rules.js";
import { satisfiability } from "./satisfiability.js";
import { picturing } from "./picture.js";
import type { Setting } from "./setting.js";
import { StartConditions } from "./start-conditions.js";
import { printLiteral } from "./vocabulary.js";
import { World } from "./world.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    reward: { readonly reward: number; readonly level: number; readonly total: number };
  }
}

/** What a simulation is made from. */
export interface SimulationContext {
  readonly society: Society;
  readonly setting: Setting;
  readonly catalogue: Catalogue;
  readonly evaluation: Evaluation;
  readonly hasEvents: boolean;
  /** Takes one agent's step, with the action that it is given if there is one. */
  step(simulation: Simulation, given?: Action): unknown;
}

/** What the simulations of one run share. */
export interface SharedRun {
  readonly reality: Reality;
  readonly worlds: World[];
  readonly events: Map<ActualDefinition, ExogenousEvent>;
}

/** An action, from when it is chosen until it has failed or been paid for. */
export class ActionUnderWay implements GoalObserver {
  isDone = false;

  constructor(
    readonly prospect: ChosenAction,
    readonly model: ModelDefinition,
    readonly actual: ActualDefinition,
    readonly execution: Execution,
    readonly cause: number | undefined,
  ) {}

  ended(end: GoalEnd): void {
    this.isDone = end === "achieved";
  }
}

/** One agent's run in a world: at each step it looks ahead, and intends the first action it foresaw. */
export class Simulation implements Environment, Situation, Doubts {
  readonly world: World;
  totalValue = 0;
  /** The level of the present state, which is earned again at every step. */
  level = 0;
  /** The future foreseen at the last step, or by `chain-forward` since. */
  plan: Prospect | undefined = undefined;
  /** Whether the plan's first action is yet to be taken. */
  isPlanAhead = false;
  private readonly parameters: Parameters;
  private readonly compiled = new Map<ModelDefinition, Operator>();
  private readonly procedures = new Map<ModelDefinition, Procedure>();
  /** Among several agents, the one that its operators are compiled for. */
  private readonly actor: Term | undefined;
  private checkedRules: RuleSet | undefined = undefined;
  /** The value of `*readings*` when they were last taken in, and what that gave. */
  private declared?: { readonly value: Value; readonly readings: readonly Reading[] };
  /** Between steps, there is one only if a mistake interrupted it. */
  private underWay: ActionUnderWay | undefined = undefined;

  constructor(
    private readonly context: SimulationContext,
    private readonly run: SharedRun,
    self: Term,
    host: Agent | undefined,
  ) {
    const { society, setting, evaluation } = context;
    const { reality, worlds } = run;
    this.parameters = new Parameters(evaluation);
    this.actor = reality.cast.isMultiple ? self : undefined;
    this.world = new World(
      society,
      reality,
      worlds,
      self,
      setting,
      this.parameters.visibility(),
      host,
    );
    this.world.agent.situation = this;
  }

  get activeEvents(): Structure[] {
    return [...this.run.events.values()].flatMap((event) => event.term ?? []);
  }

  /** Takes in whatever the world's Lisp has changed since the last step. */
  refresh(): void {
    this.takeReadings();
    this.parameters.apply(this.world);
    this.world.settle();
    const { rules } = this.world.agent.worldRules;
    if (rules !== this.checkedRules)
      checkNegations(rules, this.satisfiability(), this.context.evaluation);
    this.checkedRules = rules;
  }

  /** Returns the action taken, if any applied. Unless it is given one, it chooses. */
  step(given?: Action): Structure | undefined {
    const { agent } = this.world;
    const { society } = this.context;
    if (!given) agent.cause = undefined;
    this.refresh();
    const motivation = this.motivation();
    const underWay = (this.underWay = given
      ? this.undertake({ action: given })
      : (this.resume() ?? this.choose(motivation)));
    if (!underWay) {
      this.world.tick();
      return undefined;
    }
    const { term } = underWay.prospect.action;
    if (!underWay.isDone) {
      agent.environment = this;
      agent.intend(term, underWay);
      society.finish(agent);
    }
    if (underWay.isDone) this.reward(underWay, motivation);
    this.underWay = undefined;
    return term;
  }

  /** The agent only ever intends the action that `step` has just made ready. */
  act(): Activity {
    return this.underWay!.execution;
  }

  /** The action that a mistake interrupted, unless its operators have been redefined since. */
  private resume(): ActionUnderWay | undefined {
    const { underWay } = this;
    const { catalogue, evaluation } = this.context;
    this.underWay = undefined;
    if (!underWay || !catalogue.arePartners(underWay.model, underWay.actual)) return undefined;
    const { lisp } = evaluation;
    const news = `${this.world.agent.name} goes on with ${printLiteral(underWay.prospect.action.term)}.`;
    lisp.write(`${lisp.isAtLineStart ? "" : "\n"}${news}\n`);
    return underWay;
  }

  private choose(motivation: Motivation): ActionUnderWay | undefined {
    const { agent } = this.world;
    this.advanceEvents();
    const { society, evaluation } = this.context;
    const lookahead = { agent, motivation, level: this.level, keeper: evaluation.attachments };
    const { best } = new Deliberation(lookahead, society.search).finish();
    this.plan = best;
    this.isPlanAhead = false;
    return best && this.undertake(best);
  }

  undertake(prospect: ChosenAction): ActionUnderWay {
    const { term, operator, duration } = prospect.action;
    const model = (operator as ModelOperator).definition;
    const procedure = this.procedure(model);
    const execution = new Execution(term, duration, procedure);
    const { definition } = procedure.actual;
    return new ActionUnderWay(prospect, model, definition, execution, this.world.agent.cause);
  }

  /** The levels are those of `*search-beam*`, unless others are given. */
  motivation(given?: readonly Level[]): Motivation {
    const { catalogue, evaluation, society, hasEvents } = this.context;
    const { self, perception, reality } = this.world;
    const levels = given ?? catalogue.beam(society.search === "beam");
    const beam = levels.map(({ width, models }) => ({
      width,
      operators: models.map((model) => this.operator(model)),
    }));
    const isAlone = this.run.worlds.length === 1 && !(hasEvents && catalogue.events.length > 0);
    const values = new WorldValues(reality.cast.isMultiple ? undefined : self, evaluation.lisp);
    return {
      beam,
      valuation: values,
      hope: values.hope,
      epoch: perception.visitedObjects.size,
      novelty: perception,
      doubts: isAlone ? undefined : this,
    };
  }

  doubtfulBeliefs(): Structure[] {
    return this.world.perception.unwatched(this.context.catalogue.obstacles(MAINTAINED_PREDICATES));
  }

  operatorNamed(name: string, arity: number): Operator | undefined {
    const isNamed = (model: ModelDefinition): boolean =>
      model.name.functor.name === name && check.items(model.field("pars").value).length === arity;
    const model = this.context.catalogue.models.find(isNamed);
    return model && this.operator(model);
  }

  get outlook(): Outlook {
    return this.world.perception;
  }

  scene(): Scene {
    const { world, context } = this;
    const picture = picturing(world, context.setting.roadmap, context.evaluation.lisp);
    const believedEvents = (): Structure[] =>
      [...this.run.events.values()].flatMap((event) => event.asBelievedIn(world) ?? []);
    return { facts: world.facts, events: this.activeEvents, believedEvents, picture };
  }

  operators(): Operator[] {
    return this.context.catalogue.models.map((model) => this.operator(model));
  }

  kinds(): Structure[] {
    return [...this.context.setting.kinds].map((name) => structure(name, this.world.self));
  }

  outcomes(): Structure[] {
    const added = this.context.catalogue.actuals.flatMap((actual) =>
      (["adds", "starredadds"] as const).flatMap((name) => check.items(actual.field(name).value)),
    );
    return added.flatMap((each) => {
      const [head, ...args] = each instanceof Cons ? check.items(each) : [];
      if (!isSymbol(head) || isFunctionName(head) || head.functor.name === "not") return [];
      return args.length > 0
        ? structure(head.functor.name, ...args.map((_, at) => variable("_", at)))
        : head;
    });
  }

  phraseFor({ functor }: Structure, say: (part: Term) => string): string | undefined {
    return positionPhrase(functor.name, say);
  }

  private takeReadings(): void {
    const value = declaredIn(this.context.evaluation.lisp);
    if (value === (this.declared?.value ?? null)) return;
    const readings = readingsIn(value);
    addReadings(this.world.agent, readings, this.declared?.readings);
    this.declared = { value, readings };
  }

  tell(literal: Structure): boolean {
    return tellFact(literal, this.world);
  }

  take(action: Action): void {
    this.context.step(this, action);
  }

  private operator(model: ModelDefinition): Operator {
    let operator = this.compiled.get(model);
    if (!operator) {
      operator = new ModelOperator(
        model,
        this.context.evaluation,
        this.world.inBeliefs,
        this.actor,
      );
      this.compiled.set(model, operator);
    }
    return operator;
  }

  private procedure(model: ModelDefinition): Procedure {
    const { world } = this;
    const { catalogue, evaluation } = this.context;
    const definition = catalogue.actualOf(model);
    const known = this.procedures.get(model);
    if (known?.actual.definition === definition) return known;
    const actual = compileActual(definition, evaluation, this.actor);
    const parameters = new FieldCompiler(evaluation).terms(model.field("pars"));
    const start = new StartConditions(actual, parameters, world, this.satisfiability(), evaluation);
    const procedure = {
      actual,
      start,
      world,
      evaluation,
      events: this,
    };
    this.procedures.set(model, procedure);
    return procedure;
  }

  private satisfiability(): (pattern: Structure) => boolean {
    const { catalogue, setting } = this.context;
    const { facts, agent } = this.world;
    return satisfiability([setting.facts, facts], catalogue.actuals, agent.worldRules.rules);
  }

  advanceEvents(): void {
    const { catalogue, evaluation, hasEvents } = this.context;
    if (!hasEvents) return;
    const { world } = this;
    const { events } = this.run;
    for (const definition of events.keys())
      if (!catalogue.events.includes(definition)) events.delete(definition);
    for (const definition of catalogue.events) {
      if (!events.has(definition))
        events.set(definition, new ExogenousEvent(definition, world, evaluation));
      events.get(definition)!.advance(world);
    }
  }

  /** The model's value, plus the level of the state that was really reached. */
  reward({ prospect, execution, cause }: ActionUnderWay, motivation: Motivation): void {
    const { action, level } = prospect;
    const { beliefs, name } = this.world.agent;
    const isAsExpected =
      action.adds.every((literal) => beliefs.has(literal)) &&
      !action.deletes.some((literal) => beliefs.has(literal));
    this.level =
      isAsExpected && level !== undefined
        ? level
        : motivation.valuation.stateValue(execution.change, this.level);
    const reward = rounded(action.value + this.level);
    this.totalValue = rounded(this.totalValue + reward);
    this.context.society.trace.emit("reward", {
      reward,
      level: this.level,
      total: this.totalValue,
      agent: name,
      cause,
    });
  }
}
