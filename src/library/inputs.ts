/* Actions whose input is checked by a validator that follows Standard Schema (https://standardschema.dev). */
import { ActionFailure } from "../environments/user-environment.js";
import { isThenable } from "../kernel/thenable.js";
import type { ActionCall, UserAction } from "../languages/agentspeak/user-actions.js";
import { toPlain } from "../logic/plain.js";
import type { Structure } from "../logic/term.js";

type Validation<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | {
      readonly issues: readonly {
        readonly message: string;
        readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
      }[];
    };

/** What is used of a schema from Zod, Valibot, ArkType or the like. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly validate: (value: unknown) => Validation<Output> | Promise<Validation<Output>>;
  };
}

const schemas = new WeakMap<object, StandardSchema>();

/** An action whose first argument must fit a schema. `run` gets what the validator makes of that, as `input`. */
export function withInput<Output>(
  schema: StandardSchema<Output>,
  run: (call: ActionCall & { readonly input: Output }) => ReturnType<UserAction>,
): UserAction {
  if (typeof schema?.["~standard"]?.validate !== "function" || typeof run !== "function")
    throw new TypeError("withInput takes a Standard Schema, and then a function");
  const action: UserAction = (call) => {
    const goOn = (validation: Validation<Output>): ReturnType<UserAction> => {
      if (validation.issues) throw new ActionFailure("invalid_input", describeIssues(validation));
      // The call's getters must keep their object.
      return run(Object.assign(call, { input: validation.value }));
    };
    const validation = schema["~standard"].validate(call.args[0]);
    return isThenable(validation) ? Promise.resolve(validation).then(goOn) : goOn(validation);
  };
  schemas.set(action, schema);
  return Object.assign(action, { isRepeatable: (run as UserAction).isRepeatable ?? true });
}

/** What is wrong with a call's input, if the action has a schema that it does not fit. */
export function flawOfInput(
  action: unknown,
  { args: [input] }: Structure,
): Promise<string | undefined> | undefined {
  const schema = schemas.get(action as object);
  if (!schema) return undefined;
  return Promise.resolve(
    schema["~standard"].validate(input === undefined ? input : toPlain(input)),
  ).then((validation) => validation.issues && describeIssues(validation));
}

function describeIssues({ issues = [] }: Validation<unknown>): string {
  const lines = issues.map(({ message, path = [] }) => {
    const place = path.map((each) => String(typeof each === "object" ? each.key : each)).join(".");
    return place === "" ? message : `${place}: ${message}`;
  });
  return `the input is not valid: ${lines.join("; ")}`;
}
