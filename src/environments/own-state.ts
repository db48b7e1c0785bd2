/* The state that a user's environment or agent class keeps for itself, as a snapshot has it. */
import { ProgramError } from "../kernel/diagnostic.js";
import { toPlain } from "../logic/plain.js";
import type { Term } from "../logic/term.js";
import {
  asData,
  codeFieldsOf,
  type FieldRules,
  restoreFields,
  type SavedFields,
  saveFields,
  strangerIn,
} from "./fields.js";
import type { UserEnvironment } from "./user-environment.js";
import type { World } from "./world.js";

export interface SavedOwnState {
  /** What `save` gave. The snapshots of release 0.2.0 have it as a term, in `value`. */
  readonly state?: unknown;
  readonly value?: Term | undefined;
  readonly fields?: SavedFields | undefined;
}

/** They say how an environment behaves, so an edit to one of them holds in a resumed run. */
const SETTINGS = ["actions", "actionDuration", "resultDelay", "unrepeatable"];

export class OwnState {
  private readonly rules: FieldRules;
  private readonly initialFields: readonly string[];

  constructor(
    private readonly environment: Pick<UserEnvironment, "act" | "save">,
    /** For messages. */
    private readonly name = nameOf(environment),
  ) {
    const fixed = new Set([...SETTINGS, ...codeFieldsOf(environment)]);
    this.rules = { base: Object.prototype, fixed };
    this.initialFields = Object.keys(environment);
  }

  /**
   * Whether it has data in fields that `save` leaves out. An environment that does all by `act` is often a way to
   * the outside, whose fields hold connections and secrets, so they are saved only if it has a grid or rounds.
   */
  omitsFields(isSimulation: boolean): boolean {
    const { environment, rules } = this;
    return (
      environment.act !== undefined &&
      !isSimulation &&
      !environment.save &&
      Object.keys(environment).some((name) => !rules.fixed.has(name))
    );
  }

  save(isSimulation = false): SavedOwnState {
    const { environment } = this;
    const refuse = (cause: string): never => {
      throw new ProgramError(`the run cannot be saved, since ${this.name} ${cause}`, {
        fix: "Keep its state in arrays, plain objects, maps and sets, or have save() give it so, for restore(saved).",
      });
    };
    if (!environment.save)
      return this.omitsFields(isSimulation)
        ? {}
        : { fields: saveFields(environment, this.rules, refuse) };
    const state = asData(environment.save());
    const stranger = strangerIn(state);
    return stranger ? refuse(`gives ${stranger} from save()`) : { state };
  }

  restoreFields({ fields }: SavedOwnState, world: World): void {
    if (!fields) return;
    const members = this.environment as Record<string, unknown>;
    // These have been added since the snapshot was taken. One that an edited class begins with stays.
    for (const name of Object.keys(members))
      if (!this.initialFields.includes(name)) delete members[name];
    restoreFields(members, this.rules.base, fields, world);
  }
}

export function stateIn({ state, value }: SavedOwnState): unknown {
  return value === undefined ? state : toPlain(value);
}

function nameOf({ constructor }: object): string {
  const name = (constructor as { name?: string } | undefined)?.name;
  return !name || /^(Object|_?default)$/.test(name) ? "the environment" : `the environment ${name}`;
}
