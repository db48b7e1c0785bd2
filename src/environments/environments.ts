/* A society's environments, as one. It routes each action, and merges what they give an agent to perceive. */
import type { Agent } from "../agent/agent.js";
import type { Effect, Wait } from "../intentions/configuration.js";
import { Failure } from "../intentions/step-result.js";
import { describeThrown, locating, nearest, ProgramError } from "../kernel/diagnostic.js";
import { FailedPicture, type Picture } from "../kernel/picture.js";
import type { Span } from "../kernel/source.js";
import { isThenable } from "../kernel/thenable.js";
import { TermSet } from "../logic/term-map.js";
import type { Structure } from "../logic/term.js";
import type { Environment } from "../society/environment.js";
import type { Society } from "../society/society.js";
import { EnvironmentAdapter, participantName } from "./adapter.js";
import { Perception, perceptionOf } from "./perception.js";
import { RANKS_OF_AN_ENVIRONMENT } from "./senses.js";
import {
  actionsOf,
  isEnvironment,
  placeOfThrow,
  type UserEnvironment,
} from "./user-environment.js";
import type { World } from "./world.js";

export class Environments implements Environment {
  private members: readonly Environment[] = [];
  /** Those of the members that users wrote. */
  adapters: readonly EnvironmentAdapter[] = [];

  add(member: Environment): void {
    if (this.members.includes(member)) return;
    this.members = [...this.members, member];
    if (member instanceof EnvironmentAdapter) this.adapters = [...this.adapters, member];
  }

  remove(member: Environment): void {
    this.members = this.members.filter((each) => each !== member);
    this.adapters = this.adapters.filter((each) => each !== member);
  }

  get takesAnyAction(): boolean {
    return this.members.some((each) => each.takesAnyAction);
  }

  claims(agent: Agent, action: Structure): boolean {
    return this.members.some((each) => each.claims?.(agent, action));
  }

  act(agent: Agent, action: Structure, wait: Wait): Effect {
    const { members } = this;
    const owner = members.find((each) => each.claims?.(agent, action));
    if (owner) return owner.act(agent, action, wait);
    const takers = members.filter((each) => each.takesAnyAction);
    if (takers.length > 0) return offer(takers, agent, action, wait);
    const names = this.adapters.flatMap(({ environment }) => Object.keys(actionsOf(environment)));
    const guess = nearest(action.functor.name, names);
    return new Failure(
      "action_failed",
      `${names.length > 0 ? "no environment has the action" : "there is no environment to do"} ${agent.executive.conduct.print(action)}${guess ? `; did you mean ${guess}?` : ""}`,
    );
  }

  perceive(agent: Agent): void {
    const { adapters } = this;
    let news: readonly Structure[] = [];
    for (const each of adapters) {
      const more = each.look(agent);
      news = news.length === 0 ? more : (new TermSet([...news, ...more]).keys() as Structure[]);
    }
    if (adapters.some(({ number, senses }) => number > 0 || senses.isInUse))
      this.update(agent, news);
    for (const each of this.members) each.perceive?.(agent);
  }

  offered(): Structure[] {
    return new TermSet(
      this.members.flatMap((each) => each.offered?.() ?? []),
    ).keys() as Structure[];
  }

  pictures(): (Picture | FailedPicture)[] {
    // A grid says more than the graph of the artifacts that work on it, so it comes first.
    return [...new Set([...this.adapters, ...this.members])].flatMap((each: Environment) => {
      try {
        return each.pictures?.() ?? [];
      } catch (error) {
        return new FailedPicture(error);
      }
    });
  }

  join(agent: Agent): void {
    for (const each of this.members) each.join?.(agent);
  }

  leave(agent: Agent): void {
    for (const each of this.members) each.leave?.(agent);
  }

  forget(agent: Agent): void {
    for (const each of this.members) each.forget?.(agent);
  }

  stop(): void {
    for (const each of this.members) each.stop?.();
  }

  /** A percept lasts as long as any environment offers it. */
  private update(agent: Agent, news: readonly Structure[]): void {
    const { adapters } = this;
    if (!perceptionOf(agent)) {
      const present = adapters.flatMap(({ senses }) => senses.literals(agent.name));
      agent.attachments.set("perception", new Perception(agent, present));
    }
    perceptionOf(agent)!.update((percept) => {
      for (const { number, senses } of adapters) {
        const rank = senses.rankOf(agent.name, percept);
        if (rank !== undefined) return Math.max(0, number - 1) * RANKS_OF_AN_ENVIRONMENT + rank;
      }
      return undefined;
    }, news);
  }
}

/** An action that one environment refuses goes to the next. One that throws, or takes the action for later, keeps it. */
function offer(
  takers: readonly Environment[],
  agent: Agent,
  action: Structure,
  wait: Wait,
): Effect {
  const effect = takers[0]!.act(agent, action, wait);
  if (takers.length === 1) return effect;
  const goOn = (result: Effect): Effect =>
    result instanceof Failure && !result.isDeliberate && !wait.isAbandoned
      ? offer(takers.slice(1), agent, action, wait)
      : result;
  return isThenable(effect) ? (effect.then(goOn) as Effect) : goOn(effect);
}

export function environmentsOf(society: Society): Environments {
  return (society.environment ??= new Environments()) as Environments;
}

/** Makes the world that belongs to no environment. It costs the agents nothing until it is given percepts or a grid. */
export function createBareWorld(society: Society): void {
  const adapter: EnvironmentAdapter = new EnvironmentAdapter(society, {}, 0, () =>
    environmentsOf(society).add(adapter),
  );
  void adapter.start([]);
}

/** The adapter of the environment with this number, from 1, or that of the bare world for 0. */
export function adapterOf(society: Society, number: number): EnvironmentAdapter | undefined {
  return society.participants.get(participantName(number)) as EnvironmentAdapter | undefined;
}

/** For users' code that is not part of an environment: the world of the first, if there is one. */
export function worldOf(society: Society): World {
  return (adapterOf(society, 1) ?? adapterOf(society, 0))!.world;
}

/** Adds an environment that is yet to be started. */
export function addEnvironment(society: Society, environment: UserEnvironment): EnvironmentAdapter {
  const environments = environmentsOf(society);
  for (const name of Object.keys(actionsOf(environment))) {
    if (typeof environment.actions![name] !== "function")
      throw new ProgramError(`the environment's action ${name} is not a function`);
    if (environments.adapters.some((each) => Object.hasOwn(actionsOf(each.environment), name)))
      throw new ProgramError(`two environments have the action ${name}`, {
        fix: "Give one of them another name.",
      });
  }
  const number = environments.adapters.filter((each) => each.number > 0).length + 1;
  const adapter = new EnvironmentAdapter(society, environment, number);
  environments.add(adapter);
  return adapter;
}

/** Takes out all that users wrote, without stopping them. */
export function dropEnvironments(society: Society): void {
  const environments = society.environment as Environments | undefined;
  for (const adapter of environments?.adapters ?? [])
    if (adapter.number > 0) dropEnvironment(adapter);
}

export function dropEnvironment(adapter: EnvironmentAdapter): void {
  environmentsOf(adapter.society).remove(adapter);
  adapter.society.participants.delete(adapter.name);
}

/** Starts a module's default export, an environment or a class of them, as one of the society's. */
export async function adoptEnvironment(
  society: Society,
  exported: unknown,
  name: string,
  span: Span,
  args: readonly (string | number)[] = [],
): Promise<void> {
  try {
    const isClass = typeof exported === "function" && exported.prototype !== undefined;
    const environment = isClass ? new (exported as new () => unknown)() : exported;
    if (!isEnvironment(environment))
      throw new ProgramError(
        `the default export of ${name} is not an object with act(action, world) or actions`,
        { span },
      );
    await locating(span, () => addEnvironment(society, environment)).start(args);
  } catch (error) {
    throw error instanceof ProgramError
      ? error
      : new ProgramError(
          `the environment threw ${describeThrown(error).replace(/\.$/, ",")} as it started`,
          { span, fix: `It was thrown by ${name}${placeOfThrow(error)}.` },
        );
  }
}
