/* Objects that take the place of a module's own, so that each call into the module passes the boundary. */
import {
  type ArtifactClass,
  objectsOf,
  TAPED_CLASS,
} from "../../environments/artifacts/classes.js";
import type { Objects } from "../../environments/artifacts/objects.js";
import { changesBetween } from "../../environments/picture-changes.js";
import {
  type ActionRequest,
  actionsOf,
  checkedPercepts,
  checkedResult,
  ENVIRONMENT_ACTION,
  isIterator,
  isRepeatable,
  refusingGenerator,
  REVIVAL,
  type Revival,
  TAPING,
  type Taping,
  unrepeatableIn,
  type UserEnvironment,
} from "../../environments/user-environment.js";
import type { Picture } from "../../kernel/picture.js";
import { isThenable } from "../../kernel/thenable.js";

export type Exports = Readonly<Record<string, unknown>>;
export type Method = (...args: unknown[]) => unknown;

/** `real` makes the call, with these arguments or stand-ins for them. A replay never calls it. */
export type Call = (name: string, args: readonly unknown[], real: Method) => unknown;

/** What a replay must know of an object that it does not have. */
export interface Outline {
  readonly methods: readonly string[];
  /** The names in an environment's table of actions. */
  readonly actions?: readonly string[];
  readonly actionDuration?: number;
  readonly resultDelay?: number;
  readonly unrepeatable?: readonly string[];
  /** Of a function. */
  readonly isRepeatable?: boolean;
}

export type Export = readonly [name: string, isFunction: boolean, outline?: Outline];

/** A tape that gives no outline has calls of these, whether or not the object had them. */
const USUAL_OUTLINE: Outline = { methods: ["init", "act", "stop"] };
/** A snapshot and a picture are taken of the object itself. */
const UNTAPED = ["constructor", "save", "restore", "picture"];

const IS_GENERATOR = "is a generator";

/** The exports that can be called, or that have methods. */
export function exportsOf(module: Exports): Export[] {
  return Object.entries(module).flatMap(([name, value]): Export[] => {
    if (typeof value === "function")
      return [
        isRepeatable(value) ? [name, true] : [name, true, { methods: [], isRepeatable: false }],
      ];
    if (Object.prototype.toString.call(value) !== "[object Object]") return [];
    const outline = outlineOf(value as object);
    return outline.methods.length > 0 || outline.actions ? [[name, false, outline]] : [];
  });
}

/** A module in which every function, and every method of an object, is a `call`. */
export function standInModule(
  exports: readonly Export[],
  real: Exports | undefined,
  call: Call,
): Exports {
  const callable = (name: string): object =>
    function (...args: unknown[]): unknown {
      if (!new.target) return callFunction(name, args, real?.[name] as Method, call);
      let instance: object | undefined;
      const make = (): Outline => outlineOf((instance = new (real![name] as new () => object)()));
      const outline = call("new", [], make) as Outline | undefined;
      return standIn(instance, outline, call);
    };
  const revival =
    (name: string): Revival =>
    (methods) =>
      standIn(real && new (real[name] as new () => object)(), { methods }, call);
  return Object.fromEntries(
    exports.map(([name, isFunction, outline]) => [
      name,
      isFunction
        ? Object.assign(callable(name), {
            isRepeatable: outline?.isRepeatable,
            [REVIVAL]: revival(name),
            [TAPED_CLASS]: artifactClass(real?.[name], call),
          })
        : standIn(real?.[name] as object | undefined, outline, call),
    ]),
  );
}

/** A generator runs after its call has ended, so each of its steps is a call too. */
function callFunction(name: string, args: unknown[], real: Method, call: Call): unknown {
  let generator: Iterator<unknown> | undefined;
  const result = call(name, args, (...given) => {
    const value = checkedResult(real(...given));
    if (isThenable(value)) return value.then(listingAnswers);
    if (!isIterator(value)) return value;
    generator = value;
    return { [IS_GENERATOR]: true };
  });
  if (isThenable(result)) return result.then(generatingAnswers);
  if (!Object.hasOwn(Object(result) as object, IS_GENERATOR)) return result;
  const steps = {
    next: () => call("next", [], () => generator!.next()),
    [Symbol.iterator]: (): object => steps,
  };
  return steps;
}

/** A promise may be settled in another process than its call, so a generator that it gives is read at once, this far. */
const MOST_LISTED = 1000;

function listingAnswers(value: unknown): unknown {
  if (!isIterator(value)) return value;
  const answers: unknown[] = [];
  for (let step; answers.length <= MOST_LISTED && !(step = value.next()).done;)
    answers.push(step.value);
  return { [IS_GENERATOR]: answers };
}

function generatingAnswers(value: unknown): unknown {
  if (!Object.hasOwn(Object(value) as object, IS_GENERATOR)) return value;
  const answers = (value as Record<string, unknown[]>)[IS_GENERATOR]!;
  return (function* () {
    yield* answers;
    if (answers.length > MOST_LISTED)
      throw new RangeError(`none of its first ${MOST_LISTED} answers fits`);
  })();
}

/** Any function may turn out to be the class of an artifact. */
function artifactClass(real: unknown, call: Call): ArtifactClass {
  const serve = (...args: unknown[]): unknown =>
    objectsOf(real, "the module's export").serve(...(args as Parameters<Objects["serve"]>));
  return {
    serve: (...args) => call("artifact", args, serve) as ReturnType<Objects["serve"]>,
    direct: (real as { objects?: Objects } | undefined)?.objects,
    isTaped: true,
  };
}

export function outlineOf(object: object): Outline {
  const methods = new Set<string>();
  for (
    let holder = object as object | null;
    holder && holder !== Object.prototype;
    holder = Object.getPrototypeOf(holder) as object | null
  )
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder)))
      if (typeof value === "function" && name !== "constructor") methods.add(name);
  const { actionDuration, resultDelay } = object as UserEnvironment;
  const actions = Object.keys(actionsOf(object));
  const unrepeatable = unrepeatableIn(object);
  return {
    methods: [...methods],
    ...(unrepeatable.length > 0 && { unrepeatable }),
    ...(actions.length > 0 && { actions }),
    ...(typeof actionDuration === "number" && { actionDuration }),
    ...(typeof resultDelay === "number" && { resultDelay }),
  };
}

export function standIn(real: object | undefined, outline = USUAL_OUTLINE, call: Call): object {
  const original = real as UserEnvironment | undefined;
  const method = (name: string): Method => {
    const run: Method = (...args) => (real as Record<string, Method | undefined>)[name]?.(...args);
    // A generator would otherwise run after its call had ended.
    const toEnd: Method = (...args) => Array.from(checkedPercepts(run(...args)));
    const refusing: Method = (...args) =>
      refusingGenerator(name === "act" ? ENVIRONMENT_ACTION : name, run(...args));
    return (...args) => call(name, args, name === "perceive" ? toEnd : refusing);
  };
  const act = (request: unknown): unknown =>
    call("act", [request], (given) => {
      const { name, args } = given as ActionRequest;
      return refusingGenerator(
        ENVIRONMENT_ACTION,
        original!.actions![name]!.call(original, given as ActionRequest, ...(args as never[])),
      );
    });
  const membersIn = ({ methods, actions, ...settings }: Outline): object => ({
    ...Object.fromEntries(
      methods.filter((name) => !UNTAPED.includes(name)).map((name) => [name, method(name)]),
    ),
    ...(actions && { actions: Object.fromEntries(actions.map((name) => [name, act])) }),
    ...settings,
  });
  const reread = (): void => {
    const later = call("outline", [], () => outlineOf(real!)) as Outline | undefined;
    Object.assign(members, later && membersIn(later));
  };
  const taping: Taping = {
    original,
    ...(outline !== USUAL_OUTLINE && { reread }),
    ...(outline.methods.includes("picture") && { redraw: redrawing(original, call) }),
  };
  const members = { ...membersIn(outline), [TAPING]: taping };
  return members;
}

function redrawing(original: UserEnvironment | undefined, call: Call): Required<Taping>["redraw"] {
  let last: Picture | undefined;
  return (world) =>
    call("picture", [], () => {
      const before = last;
      try {
        last = JSON.parse(JSON.stringify(original!.picture!(world))) as Picture;
      } catch {
        // Whoever looks at the picture gets the warning. A run that nobody looks at must not differ for being recorded.
        last = undefined;
      }
      return changesBetween(before, last);
    }) as ReturnType<Required<Taping>["redraw"]>;
}
