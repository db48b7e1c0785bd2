import { constants, type RecordType, state } from "../../kernel/record-types.js";
import { ActualEffects } from "./actuals.js";
import { Attachments, AttachmentsLoan } from "./attachments.js";
import { Catalogue } from "./catalogue.js";
import { AllDifferent, Assignment, ConditionTest } from "./conditions.js";
import { FrameworkCopies } from "./copies/copies.js";
import { ActualDefinition, ModelDefinition } from "./definitions.js";
import { HostedAction, WorldBody } from "./embodiment.js";
import { Evaluation } from "./evaluation.js";
import { ExogenousEvent } from "./events.js";
import { Facts, StateNode } from "./fact-table.js";
import { Gridworld } from "./gridworld.js";
import { History } from "./history.js";
import { ModelOperator } from "./models.js";
import { WorldValues } from "./motivation.js";
import { Parameters } from "./parameters.js";
import { Perception } from "./perception.js";
import { Execution } from "./execution.js";
import { Reality } from "./reality.js";
import { Roadmap } from "./roadmap.js";
import { Setting } from "./setting.js";
import { Simulation, ActionUnderWay } from "./simulation.js";
import { StartConditions } from "./start-conditions.js";
import { InBeliefs, InFact } from "./truth.js";
import { printTerm } from "./vocabulary.js";
import { World } from "./world.js";

export const GRIDWORLD_RECORDS: readonly RecordType[] = [
  ...constants({ "print in lisp": printTerm }),
  state("gridworld", Gridworld, { restored: (each) => each.installFramework() }),
  state("world setting", Setting),
  state("framework copies", FrameworkCopies),
  state("roadmap", Roadmap),
  state("operator catalogue", Catalogue),
  state("model definition", ModelDefinition),
  state("actual definition", ActualDefinition),
  state("evaluation", Evaluation),
  state("procedural attachments", Attachments),
  state("loan of attachments", AttachmentsLoan),
  state("assignment", Assignment),
  state("condition test", ConditionTest),
  state("all different", AllDifferent),
  state("model operator", ModelOperator),
  state("actual effects", ActualEffects),
  state("start conditions", StartConditions),
  state("world values", WorldValues),
  state("world parameters", Parameters),
  state("reality", Reality),
  state("world", World),
  state("world history", History),
  state("world perception", Perception),
  state("true in beliefs", InBeliefs),
  state("true in fact", InFact),
  state("simulation", Simulation),
  state("action under way", ActionUnderWay),
  state("action execution", Execution),
  state("exogenous event", ExogenousEvent),
  state("world body", WorldBody),
  state("hosted action", HostedAction),
  state("fact table", Facts),
  state("state node", StateNode),
];
