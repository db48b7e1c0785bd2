import type { Activity } from "../../intentions/intention.js";
import { rounded } from "../../logic/arithmetic.js";
import type { Structure } from "../../logic/term.js";
import type { Motivation, Prospect } from "../../lookahead/beam-search.js";
import type { Operator } from "../../lookahead/operator.js";
import type { Environment } from "../../society/environment.js";
import type { Society } from "../../society/society.js";
import { compileActual } from "./actuals.js";
import { chooseAgent } from "./choose-agent.js";
import type { Catalogue } from "./catalogue.js";
import type { ActualDefinition, ModelDefinition } from "./definitions.js";
import type { Evaluation } from "./evaluation.js";
import { ExogenousEvent } from "./events.js";
import { FieldCompiler } from "./fields.js";
import { compileModel } from "./models.js";
import { worldMotivation } from "./motivation.js";
import { Parameters } from "./parameters.js";
import { Performance, type Procedure } from "./performance.js";
import { satisfiability } from "./satisfiability.js";
import type { Setting } from "./setting.js";
import { StartConditions } from "./start-conditions.js";
import { World } from "./world.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    reward: { readonly reward: number; readonly level: number; readonly total: number };
  }
}

/** What a simulation is made from. */
export interface Stage {
  readonly society: Society;
  readonly setting: Setting;
  readonly catalogue: Catalogue;
  readonly evaluation: Evaluation;
  readonly hasEvents: boolean;
}

/** A run of a world: at each step the agent looks ahead, and intends the first action it foresaw. */
export class Simulation implements Environment {
  readonly world: World;
  totalValue = 0;
  /** The level of the present state, which is earned again at every step. */
  level = 0;
  /** The future foreseen at the last step. */
  plan: Prospect | undefined = undefined;
  private readonly parameters: Parameters;
  private readonly operators = new Map<ModelDefinition, Operator>();
  private readonly models = new Map<Operator, ModelDefinition>();
  private readonly procedures = new Map<ModelDefinition, Procedure>();
  private readonly events = new Map<ActualDefinition, ExogenousEvent>();
  private performance: Performance | undefined = undefined;

  constructor(private readonly stage: Stage) {
    const { society, setting, catalogue, evaluation } = stage;
    this.parameters = new Parameters(evaluation);
    this.world = new World(
      society,
      chooseAgent(setting, catalogue, evaluation),
      setting,
      this.parameters.visibility(),
    );
    society.environment = this;
  }

  get activeEvents(): Structure[] {
    return [...this.events.values()].flatMap((event) => event.term ?? []);
  }

  /** Takes in whatever the world's Lisp has changed since the last step. */
  refresh(): void {
    this.parameters.apply(this.world);
    this.world.settle();
  }

  /** Returns the action taken, if any applied. */
  step(): Structure | undefined {
    const { society, evaluation } = this.stage;
    const { agent } = this.world;
    agent.cause = undefined;
    this.refresh();
    const motivation = this.motivation();
    this.advanceEvents();
    const { best } = evaluation.attachments.remembering((memory) =>
      agent.deliberate(motivation, this.level, memory),
    );
    this.plan = best;
    if (!best) {
      this.world.tick();
      return undefined;
    }
    const { term, operator, duration } = best.action;
    const performance = new Performance(term, duration, this.procedure(this.models.get(operator)!));
    this.performance = performance;
    const cause = agent.cause;
    let isDone = false;
    agent.intend(term, { ended: (end) => (isDone = end === "achieved") });
    society.settle();
    if (isDone) this.reward(best, performance, motivation, cause);
    return term;
  }

  /** The agent only ever intends the action that `step` has just made ready. */
  act(): Activity {
    return this.performance!;
  }

  private motivation(): Motivation {
    const beam = this.stage.catalogue.beam().map(({ width, models }) => ({
      width,
      operators: models.map((model) => this.operator(model)),
    }));
    return worldMotivation(beam, this.world.self, this.stage.evaluation.lisp);
  }

  private operator(model: ModelDefinition): Operator {
    let operator = this.operators.get(model);
    if (!operator) {
      operator = compileModel(model, this.stage.evaluation, this.world.isBelieved);
      this.operators.set(model, operator);
      this.models.set(operator, model);
    }
    return operator;
  }

  private procedure(model: ModelDefinition): Procedure {
    const { world } = this;
    const { catalogue, setting, evaluation } = this.stage;
    const definition = catalogue.actualOf(model);
    const known = this.procedures.get(model);
    if (known?.actual.definition === definition) return known;
    const actual = compileActual(definition, evaluation);
    const isSatisfiable = satisfiability(
      [setting.facts, world.facts],
      catalogue.actuals,
      world.agent.chainer.rules,
    );
    const parameters = new FieldCompiler(evaluation).terms(model.field("pars"));
    const start = new StartConditions(actual, parameters, world, isSatisfiable, evaluation);
    const procedure = {
      actual,
      start,
      world,
      evaluation,
      advanceEvents: () => this.advanceEvents(),
    };
    this.procedures.set(model, procedure);
    return procedure;
  }

  private advanceEvents(): void {
    const { catalogue, evaluation, hasEvents } = this.stage;
    if (!hasEvents) return;
    for (const definition of catalogue.events) {
      let event = this.events.get(definition);
      if (!event)
        this.events.set(
          definition,
          (event = new ExogenousEvent(definition, this.world, evaluation)),
        );
      event.advance();
    }
  }

  /** The model's value, plus the level of the state that was really reached. */
  private reward(
    { action, level }: Prospect,
    { change }: Performance,
    motivation: Motivation,
    cause?: number,
  ): void {
    const { beliefs, name } = this.world.agent;
    const isAsExpected =
      action.adds.every((literal) => beliefs.has(literal)) &&
      !action.deletes.some((literal) => beliefs.has(literal));
    this.level = isAsExpected ? level : motivation.stateValue(change, this.level);
    const reward = rounded(action.value + this.level);
    this.totalValue = rounded(this.totalValue + reward);
    this.stage.society.trace.emit("reward", {
      reward,
      level: this.level,
      total: this.totalValue,
      agent: name,
      cause,
    });
  }
}
