/* From an event to the plan instance that deals with it: the rules SelEv to SelAppl. */
import { Query } from "../reasoning/query.js";
import type { Look } from "../reasoning/transformers.js";
import { takeUp } from "./adoption.js";
import { pursuitFor } from "./commitment.js";
import {
  byTask,
  Event,
  type Executive,
  Frame,
  type Plan,
  plan,
  Step,
  type Task,
} from "./configuration.js";
import { curiousOption } from "./curious-selection.js";
import { failureFor } from "./failure.js";
import {
  beginChoosing,
  firstOption,
  goOnChoosing,
  isRelevant,
  lastResort,
  type Option,
  UnfinishedChoice,
} from "./options.js";
import { isOwnFunctor } from "./own-goals.js";
import { Clearance } from "./prohibitions/clearance.js";
import { refuse } from "./prohibitions/door.js";
import { Failure, type StepResult } from "./step-result.js";

/** Returns false if the event was of no concern to anything, and the choice if that takes more than one cycle. */
export function handleEvent(
  executive: Executive,
  event: Event,
  earlier?: UnfinishedChoice,
): boolean | UnfinishedChoice {
  const { intention } = event;
  if (intention !== undefined) intention.event = undefined;
  executive.current = intention;
  executive.selecting = event;
  let option: Option | Failure;
  try {
    if (executive.hasScopes && !earlier) offerToSubPlans(executive, event);
    if (earlier) option = goOnChoosing(executive, earlier) ?? lastResort(executive, event);
    else
      option =
        hindrance(executive, event) ?? event.details?.option ?? selectOption(executive, event);
  } catch (error) {
    option = failureFor(executive, error, event.caller);
  } finally {
    executive.current = executive.selecting = undefined;
  }
  if (!(option instanceof UnfinishedChoice)) return takeUp(executive, event, option, intention);
  if (intention !== undefined) intention.event = event;
  return option;
}

/** The failure of a goal that is forbidden, or the frame in which it waits for the looks that will tell. */
function hindrance(executive: Executive, event: Event): Frame | Failure | undefined {
  const { prohibitions, mind } = executive;
  if (prohibitions === undefined || event.kind !== "+!") return undefined;
  const { literal, intention } = event;
  if (prohibitions.about(literal).length === 0 || isOwnFunctor(literal.functor)) return undefined;
  mind.cause = event.cause;
  const clearance = new Clearance(executive, literal, "goal", intention?.top);
  const outcome = clearance.next();
  if (!outcome || "prohibition" in outcome) return outcome && refuse(outcome, executive);
  const span = event.caller?.step?.span ?? event.details?.span;
  const body = new Step(byTask, literal, span, undefined);
  const waiting = plan({ trigger: literal, label: literal, body, span });
  return Object.assign(new Frame(waiting, event, mind.beliefs), {
    task: new GoalCheck(clearance, outcome),
  });
}

/** Does the looks that a goal's prohibitions need. A plan is chosen in the very step in which the goal is cleared. */
export class GoalCheck implements Task {
  constructor(
    private readonly clearance: Clearance,
    private firstLook: Look | undefined,
  ) {}

  advance(frame: Frame, executive: Executive): StepResult {
    const { event } = frame;
    const outcome = this.firstLook ?? this.clearance.next();
    this.firstLook = undefined;
    if (outcome && !("prohibition" in outcome)) return this.clearance.pauseFor(outcome, frame);
    const intention = executive.current!;
    intention.top = frame.below;
    event.intention = intention;
    const option = outcome ? refuse(outcome, executive) : wholeChoice(executive, event);
    takeUp(executive, event, option, intention);
    return "left";
  }
}

function wholeChoice(executive: Executive, event: Event): Frame | Failure | undefined {
  try {
    let option = event.details?.option ?? selectOption(executive, event);
    while (option instanceof UnfinishedChoice)
      option = goOnChoosing(executive, option) ?? lastResort(executive, event);
    return option;
  } catch (error) {
    return failureFor(executive, error, event.caller);
  }
}

function selectOption(executive: Executive, event: Event): Option {
  const { plans, conduct } = executive;
  const { kind, literal } = event;
  const isPlain =
    plans.commitments.length === 0 &&
    !executive.hasScopes &&
    conduct.selectOption === undefined &&
    !executive.isCurious;
  const option = isPlain
    ? beginChoosing(executive, event, plans.dispatch(kind, literal))
    : consideredOption(executive, event);
  return option ?? lastResort(executive, event);
}

/** With commitments, sub-plans or the agent's own way of choosing to take into account. */
function consideredOption(executive: Executive, event: Event): Option {
  const { plans } = executive;
  const { kind, literal } = event;
  const pursuit =
    event.kind === "+!" && plans.commitments.length > 0 ? pursuitFor(executive, event) : undefined;
  let option = pursuit && firstOption(executive, event, [pursuit.commitment.whenAchieved]);
  if (!option && executive.isCurious) return curiousOption(executive, event);
  for (let scope = event.intention?.top?.scope; scope && !option; scope = scope.enclosing) {
    option = chosenOption(executive, event, scope.plan.subPlans!.dispatch(kind, literal), scope);
  }
  if (option) return option;
  const own = plans.dispatch(kind, literal);
  return executive.conduct.selectOption
    ? chosenOption(executive, event, own)
    : beginChoosing(executive, event, pursuit?.untried(own) ?? own);
}

function chosenOption(
  executive: Executive,
  event: Event,
  candidates: readonly Plan[],
  enclosing?: Frame,
): Frame | undefined {
  const plans = event.details?.pursuit?.untried(candidates) ?? candidates;
  const { selectOption: choose, selectors } = executive.conduct;
  if (!choose) return firstOption(executive, event, plans, enclosing);
  const options: Frame[] = [];
  for (const plan of plans) {
    const frame = new Frame(plan, event, executive.mind.beliefs);
    if (!isRelevant(frame, enclosing)) continue;
    const query = new Query(plan.context, frame.view, frame, 0, executive.mind.surroundings);
    while (query.next() === "solved") {
      options.push(frame.clone());
      if (selectors?.weighsEverySolution(plan) === false) break;
    }
  }
  return options.length > 0 ? choose(options, executive) : undefined;
}

/** A change from outside also reaches the sub-plans of each goal under way, in a new intention. */
function offerToSubPlans(
  executive: Executive,
  { kind, literal, variableCount, cause, intention: own, details }: Event,
): void {
  if (own || details?.option || (kind !== "+" && kind !== "-")) return;
  const offered = new Set<Event>();
  for (const intention of executive.intentions()) {
    for (const frame of intention.frames()) {
      if (!frame.plan.subPlans || offered.has(frame.event)) continue;
      const event = new Event(kind, literal, variableCount);
      const option = executive.isCurious
        ? curiousOption(executive, event, frame)
        : firstOption(executive, event, frame.plan.subPlans.dispatch(kind, literal), frame);
      if (!option) continue;
      offered.add(frame.event);
      event.cause = cause;
      executive.events.push(event.note({ option }));
      break;
    }
  }
}
