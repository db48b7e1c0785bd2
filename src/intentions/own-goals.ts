/* The goals that the runtime makes for its own purposes. No program can name one, and no explanation does. */
import { Functor, Structure, type Term } from "../logic/term.js";

const functors = new Map<string, Functor>();

export function ownGoal(name: string, ...args: Term[]): Structure {
  const key = `${name}/${args.length}`;
  if (!functors.has(key)) functors.set(key, new Functor(name, args.length));
  const functor = functors.get(key)!;
  return functor.atom ?? new Structure(functor, args);
}

/** Those that handle messages count too. */
export function isOwnGoal({ functor }: Structure): boolean {
  return (
    functors.get(`${functor.name}/${functor.arity}`) === functor ||
    /^kqml_(received|each)$/.test(functor.name)
  );
}
