/* What an agent can find out about its own goals and intentions. */
import type { Event, Intention } from "../../../intentions/configuration.js";
import { goalsLike, intentionsLike, SUSPENDED } from "../../../intentions/goal-control.js";
import { annotated } from "../../../logic/annotations.js";
import type { Goal } from "../../../logic/goal.js";
import { listOf } from "../../../logic/list.js";
import { atom, structure, type Term } from "../../../logic/term.js";
import { anonymous, mapVariables, renumbered } from "../../../logic/variables.js";
import { isNamed } from "../action-arguments.js";
import { action, type Call, type InternalAction } from "../action.js";
import { sourceAnnotations } from "../conduct.js";
import { bodyOf, prefixed } from "../forms.js";

function goalsOf(intention: Intention): [Event, Intention][] {
  return intention.frames().map(({ event }) => [event, intention]);
}

function amongGoals(
  call: Call,
  goals: readonly (readonly [Event, Intention | undefined])[],
  goal: Term,
  id: Term | undefined,
): Goal {
  const isGoal = goalsLike(goal);
  const rows = goals
    .filter(([event]) => isGoal(event))
    .map(([event, intention]) => [
      call.bindings.adopt(event.instance),
      intention?.id ?? call.bindings.adopt(anonymous(0)),
    ]);
  return call.rows([goal, id], rows);
}

/** Each frame as `im(Label, Trigger, Rest of the body, Bindings)`, from the top down. */
function stackOf({ bindings }: Call, intention: Intention): Term {
  const fresh = (term: Term): Term =>
    bindings.adopt(mapVariables(renumbered(term), ({ slot }) => anonymous(slot)));
  return listOf(
    intention.frames().map((frame) => {
      const { plan, event } = frame;
      const steps: Term[] = [];
      for (let step = frame.step; step; step = step.next) steps.push(step.form);
      const values = frame
        .boundVariables()
        .map(([{ name }, value]) => structure("map", name, value));
      const parts = [
        annotated(plan.label, sourceAnnotations(plan.span)),
        prefixed(event.kind, event.instance),
        bodyOf(steps),
        listOf(values),
      ];
      return structure("im", ...parts.map(fresh));
    }),
  );
}

function stateOf({ bindings }: Call, { isSuspended, wait }: Intention): Term {
  if (isSuspended) return atom("suspended");
  if (!wait || (wait.ending && !wait.isAction)) return atom("running");
  return annotated(atom("waiting"), [
    structure(wait.isAction ? "action" : "reason", bindings.adopt(renumbered(wait.reason))),
  ]);
}

/** The reason is `suspended` once what a suspended intention was waiting for has come. */
function reasonFor({ isSuspended, wait }: Intention): Term | undefined {
  if (!wait) return isSuspended ? SUSPENDED : undefined;
  if (isSuspended && wait.ending && wait.reason !== SUSPENDED) return atom("suspended");
  return wait.isAction ? atom("act") : wait.reason;
}

export const INSPECTION_ACTIONS: readonly InternalAction[] = [
  action(
    ".desire(Goal, Id?)",
    "The goal is pending, or is in an intention.",
    (call, goal, id?: Term) => {
      const { executive } = call;
      const pending = [
        ...(executive.selecting ? [executive.selecting] : []),
        ...executive.pendingEvents(),
      ];
      return amongGoals(
        call,
        [
          ...pending.map((event) => [event, event.intention] as const),
          ...intentionsLike(executive, goal).flatMap(goalsOf),
        ],
        goal,
        id,
      );
    },
  ),
  action(
    ".intend(Goal, Id?)",
    "The goal has a plan, in an intention that is not suspended.",
    (call, goal, id?: Term) =>
      amongGoals(
        call,
        intentionsLike(call.executive, goal)
          .filter(({ isSuspended }) => !isSuspended)
          .flatMap(goalsOf),
        goal,
        id,
      ),
  ),
  action(
    ".intention(Id, State, Stack?, Which?)",
    "An intention, its state and its stack. With `current` last, the one that asks.",
    (call, id, state, stack?: Term, which?: Term) => {
      const { executive } = call;
      const all = isNamed(which, "current")
        ? [executive.current ?? []].flat()
        : executive.intentions();
      const rows = all.map((each) => [
        each.id,
        stateOf(call, each),
        stack === undefined ? 0 : stackOf(call, each),
      ]);
      return call.rows([id, state, stack], rows);
    },
  ),
  action(
    ".current_intention(Intention)",
    "The intention that asks, as `intention(Id, Stack)`.",
    (call, wanted) => {
      const { current } = call.executive;
      return call.unify(
        wanted,
        current && structure("intention", current.id, stackOf(call, current)),
      );
    },
  ),
  action(
    ".suspended(Goal, Reason)",
    "The goal's intention is waiting or suspended, for this reason.",
    (call, goal, reason) => {
      const rows = call.executive.intentions().flatMap((intention) => {
        const why = reasonFor(intention);
        const goals =
          why === undefined ? [] : goalsOf(intention).filter(([event]) => event.kind === "+!");
        return goals.map(([event]) =>
          [event.instance, renumbered(why!)].map((each) => call.bindings.adopt(each)),
        );
      });
      return call.rows([goal, reason], rows);
    },
  ),
];
