/* The goals that the runtime makes for its own purposes. No program can name one, and no explanation does. */
import { Functor, Structure, type Term } from "../logic/term.js";

const functors = new Map<string, Functor>();

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  typed: "what was typed",
  load: "loading its program",
  reaction: "the act that a policy called for",
};

export function ownGoal(name: string, ...args: Term[]): Structure {
  const functor = ownFunctor(name, args.length);
  return functor.atom ?? new Structure(functor, args);
}

export function ownFunctor(name: string, arity: number): Functor {
  const key = `${name}/${arity}`;
  if (!functors.has(key)) functors.set(key, new Functor(name, arity));
  return functors.get(key)!;
}

export function isOwnFunctor(functor: Functor): boolean {
  return functors.get(`${functor.name}/${functor.arity}`) === functor;
}

/** What a message calls one of the runtime's own goals. Undefined for any other goal. */
export function descriptionOf(goal: Structure, print: (term: Term) => string): string | undefined {
  const { name } = goal.functor;
  if (!isOwnFunctor(goal.functor)) return undefined;
  return name === "answer"
    ? `the question ${print(goal.args[0]!)}`
    : (DESCRIPTIONS[name] ?? `the ${name}`);
}

/** Those that handle messages count too. */
export function isOwnGoal({ functor }: Structure): boolean {
  return isOwnFunctor(functor) || /^kqml_(received|each)$/.test(functor.name);
}
