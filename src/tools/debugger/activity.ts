/* What a stored society's agents are at, and what each of their intentions waits for, as plain data. */
import type { Agent } from "../../agent/agent.js";
import type { Event, Frame, Intention, Wait } from "../../intentions/configuration.js";
import { descriptionOf, isOwnGoal } from "../../intentions/own-goals.js";
import { type Alarm, MILLISECOND, type Timer } from "../../kernel/clock.js";
import { spanLocation } from "../../kernel/source.js";
import { ScheduledEvent } from "../../languages/agentspeak/actions/time.js";
import { planParts } from "../../languages/agentspeak/forms.js";
import { bare } from "../../logic/annotations.js";
import { isStructure, type Term } from "../../logic/term.js";
import { StoredGoal } from "../journal/goals.js";
import type { Replica } from "../journal/recovery.js";
import { shortened, stepText } from "./step-view.js";

/** A wait ends with the first of these. Dates are in ISO 8601. */
export interface Awaited {
  readonly condition?: string | undefined;
  readonly event?: string | undefined;
  /** Whether it has asked another agent something. */
  readonly answer?: true | undefined;
  readonly action?: string | undefined;
  /** An action that has none has not started. */
  readonly idempotencyKey?: string | undefined;
  readonly due?: string | undefined;
}

/** An intention, or a goal for which no plan has been chosen yet. */
export interface GoalActivity {
  readonly goal: string;
  /** The host's id for the goal, if the host gave it. */
  readonly id: string | undefined;
  readonly state: "pending" | Intention["state"];
  readonly intention?: number;
  /** The innermost goal, if that is another. */
  readonly subgoal?: string | undefined;
  readonly waitsFor?: Awaited | undefined;
  /** The earliest `hard_deadline` among its goals. */
  readonly deadline?: string | undefined;
  readonly step?: string | undefined;
  /** `file:line:column`. */
  readonly at?: string | undefined;
}

export interface AgentActivity {
  readonly name: string;
  readonly unreadMessages: number;
  /** Oldest first. */
  readonly goals: readonly GoalActivity[];
  /** The events that `.at` is to post, soonest first. */
  readonly scheduled: readonly { readonly event: string; readonly due: string | undefined }[];
}

export class Activities {
  private readonly timers = new Map<Alarm | object | undefined, Timer>();
  private readonly scheduled = new Map<Agent, [Event, Timer][]>();

  constructor(private readonly replica: Replica) {
    for (const timer of replica.society.clock.state.timers) {
      const { alarm } = timer;
      this.timers.set(alarm, timer);
      if (!(alarm instanceof ScheduledEvent)) continue;
      if (!this.scheduled.has(alarm.agent)) this.scheduled.set(alarm.agent, []);
      this.scheduled.get(alarm.agent)!.push([alarm.event, timer]);
    }
  }

  of(agent: Agent): AgentActivity {
    const { name, executive, mailbox } = agent;
    const intentions = executive.intentions().sort((one, other) => one.id - other.id);
    const unplanned = executive.pendingEvents().filter((each) => each.isGoal && !each.intention);
    return {
      name,
      unreadMessages: mailbox.length,
      goals: [
        ...intentions.map((each) => this.ofIntention(agent, each)),
        ...unplanned.map((event): GoalActivity => ({
          goal: hostGoalOf([event])?.text ?? eventText(agent, event),
          id: hostGoalOf([event])?.id,
          state: "pending",
        })),
      ],
      scheduled: (this.scheduled.get(agent) ?? []).map(([event, { time }]) => ({
        event: eventText(agent, event),
        due: this.dateOf(time),
      })),
    };
  }

  /** The real date at a logical time. The two clocks keep pace, whether or not a process has the store open. */
  private dateOf(time = Infinity): string | undefined {
    const { date, society } = this.replica;
    if (time === Infinity) return undefined;
    return new Date(date + (time - society.clock.microseconds) / MILLISECOND).toISOString();
  }

  private ofIntention(agent: Agent, intention: Intention): GoalActivity {
    const { id, state, wait } = intention;
    const top = intention.top!;
    // A frame that a tail call has replaced may still have the host's goal.
    const events = intention.event ? [intention.event] : [];
    for (let frame: Frame | undefined = top; frame; frame = frame.below) events.push(frame.event);
    const given = hostGoalOf(events);
    const written = events.filter(({ literal }) => !isOwnGoal(literal));
    const outermost = (given ? undefined : written.at(-1)) ?? events.at(-1)!;
    const span = top.step?.span ?? top.plan.span;
    const deadlines = events.map(({ details }) => this.timers.get(details?.observer)?.time);
    return {
      goal: given?.text ?? eventText(agent, outermost),
      id: given?.id,
      state,
      intention: id,
      subgoal: written[0] && written[0] !== outermost ? eventText(agent, written[0]) : undefined,
      waitsFor: wait && !wait.ending ? this.awaited(agent, wait, top) : undefined,
      deadline: this.dateOf(
        deadlines.reduce((one = Infinity, other = Infinity) => Math.min(one, other)),
      ),
      step: stepText(top, agent.executive.conduct.print),
      at: span && spanLocation(span),
    };
  }

  private awaited({ executive }: Agent, wait: Wait, top: Frame): Awaited {
    const { print } = executive.conduct;
    const { trigger, reason, isAction, key } = wait;
    const condition = conditionOf(wait, top);
    return {
      condition: condition === undefined ? undefined : print(top.resolve(condition, 0, true)),
      event: trigger && trigger.kind + print(trigger.pattern),
      answer: (isStructure(reason) && reason.functor.name === "waiting_ask") || undefined,
      action: isAction ? print(reason) : undefined,
      idempotencyKey: key,
      due: this.dateOf((wait.timer ?? this.timers.get(wait.sleep))?.time),
    };
  }
}

/** Completes "It waits". A date is marked if it is before `now`. */
export function awaitedText(awaited: Awaited, now: number): string {
  const { condition, event, answer, action, idempotencyKey: key, due } = awaited;
  const parts = [
    condition && `until ${shortened(condition)} holds`,
    event && `for the event ${shortened(event)}`,
    answer && "for an answer",
    action &&
      `for the action ${shortened(action)}, ${key ? `with the key ${key}` : "which has not started"}`,
    due && `until ${dueText(due, now)}`,
  ].filter(Boolean);
  return parts.join(action ? ", " : ", or ") || "for something to change";
}

export function dueText(due: string, now: number): string {
  return dateText(due) + (Date.parse(due) < now ? " (overdue)" : "");
}

export function dateText(date: string): string {
  return date.replace("T", " ").replace(/\.\d+Z$/, " UTC");
}

/** As it is written: in a `.wait`, or as the goal condition of a plan that has no steps left. */
function conditionOf({ condition }: Wait, { step, plan }: Frame): Term | undefined {
  if (!step) return plan.form && plan.goalCondition && planParts(plan.form).goalCondition;
  const { form } = step;
  return condition && isStructure(form) && form.functor.name === ".wait" ? form.args[0] : undefined;
}

/** A host's question has an observer too, but no id that the host knows. */
function hostGoalOf(events: readonly Event[]): StoredGoal | undefined {
  return events
    .map(({ details }) => details?.observer)
    .find((each): each is StoredGoal => each instanceof StoredGoal && each.text !== undefined);
}

function eventText({ executive: { conduct } }: Agent, { kind, instance }: Event): string {
  return (
    descriptionOf(instance, conduct.print) ??
    (kind === "+!" ? "" : kind) + conduct.print(bare(instance))
  );
}
