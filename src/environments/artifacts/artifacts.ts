/*
 * A society's artifacts, as one of its environments. An action goes to a workspace's own operation or, by
 * `routing.ts`, to an artifact's. `operations.ts` calls the artifact's class, and `observation.ts` brings the
 * changes and the result to the agents.
 */
import type { Agent } from "../../agent/agent.js";
import type { Effect, Wait } from "../../intentions/configuration.js";
import { Failure } from "../../intentions/step-result.js";
import { describeThrown, nearest, ProgramError } from "../../kernel/diagnostic.js";
import type { Picture } from "../../kernel/picture.js";
import { constants, type RecordType } from "../../kernel/record-types.js";
import { charactersOf } from "../../logic/names.js";
import { isVariable, type Structure, structure, type Term, text } from "../../logic/term.js";
import type { Environment } from "../../society/environment.js";
import type { Participant, Society } from "../../society/society.js";
import { adapterOf, environmentsOf, worldOf } from "../environments.js";
import { Classes, type ModuleFinder } from "./classes.js";
import type { SavedObject } from "./objects.js";
import { Keeper } from "./keeper.js";
import { answer, failure, join, takeNotices } from "./observation.js";
import { Operations } from "./operations.js";
import { overviewOf } from "./overview.js";
import { Invocation, type PlacedArtifact, type Places, Session } from "./places.js";
import { ARTIFACT_RECORDS } from "./records.js";
import { type Address, addressOf, artifactFor, isAddressed } from "./routing.js";
import { blackboardOf, misuse, WORKSPACE_OPERATIONS } from "./workspace-operations.js";

const TUPLE_OPERATIONS = new Set(["out", "in", "inp", "rd", "rdp"]);

interface Saved {
  readonly places: Places;
  /** A replay has no objects, and so has only the fields that it was given. */
  readonly fields: ReadonlyMap<PlacedArtifact, SavedObject>;
}

export class Artifacts implements Environment, Participant<Saved> {
  readonly operations: Operations;
  readonly keeper: Keeper;
  /** By id: what a replay has of the objects' fields, which it can only pass on. */
  readonly carried = new Map<string, SavedObject>();

  constructor(
    private readonly society: Society,
    findModule: ModuleFinder,
    private readonly print: (term: Term) => string,
  ) {
    this.operations = new Operations(society, new Classes(findModule));
    this.keeper = new Keeper(this.operations);
    society.participants.set("artifacts", this);
    environmentsOf(society).add(this);
    for (const agent of society.agents.values()) this.join(agent);
  }

  get places(): Places {
    return this.operations.places;
  }

  get records(): RecordType[] {
    return [...ARTIFACT_RECORDS, ...constants({ "artifacts' operations": this.operations })];
  }

  /** It takes them only to say why they fail, which is left to an environment if there is one. */
  get takesAnyAction(): boolean {
    return adapterOf(this.society, 1) === undefined;
  }

  /** Every agent begins in the main workspace. */
  sessionOf(agent: Agent): Session {
    const { sessions, main } = this.places;
    if (!sessions.has(agent))
      join(this.places, sessions.set(agent, new Session(agent, main)).get(agent)!, main);
    return sessions.get(agent)!;
  }

  join(agent: Agent): void {
    this.sessionOf(agent);
  }

  claims(agent: Agent, action: Structure): boolean {
    const name = charactersOf(action.functor.name);
    if (WORKSPACE_OPERATIONS.has(name) || TUPLE_OPERATIONS.has(name) || isAddressed(action))
      return true;
    return [...this.sessionOf(agent).joined].some(({ offers }) => offers.has(name));
  }

  act(agent: Agent, action: Structure, wait: Wait): Effect {
    const client = { session: this.sessionOf(agent), wait };
    const address = addressOf(this.places, client.session, action, wait.intention);
    const result = address instanceof Failure ? address : this.start(client, address, action);
    if (result !== "later") answer(client, result);
    return "pending";
  }

  perceive(agent: Agent): void {
    const session = this.places.sessions.get(agent);
    if (session) takeNotices(session);
  }

  offered(): Structure[] {
    const all = this.places.artifacts().flatMap(({ properties }) => properties.all());
    return all.map(({ literal }) => literal);
  }

  /** The artifacts' own come first. */
  pictures(): Picture[] {
    const own = this.places.artifacts().flatMap((each) => this.pictureOf(each) ?? []);
    return [...own, ...[overviewOf(this.places, this.print) ?? []].flat()];
  }

  /** What the agent has made stays. */
  forget(agent: Agent): void {
    const { places } = this;
    const session = places.sessions.get(agent);
    if (!session) return;
    places.sessions.delete(agent);
    for (const each of [...session.focuses.values()].flat()) each.artifact.observers.delete(each);
    for (const artifact of session.made) artifact.maker = undefined;
    places.watches = places.watches.filter((each) => each.session !== session);
  }

  /** The artifacts stay, to be looked at. */
  stop(): void {
    for (const artifact of this.places.artifacts()) this.operations.close(artifact);
  }

  save(): Saved {
    const { places, operations } = this;
    const [unsettled] = operations.unsettled;
    if (unsettled)
      throw new ProgramError(
        `the run cannot be saved while the async operation ${unsettled.operation} of ${unsettled.artifact.order.name} is under way`,
        { fix: "An operation that waits by this.after or this.retry can be saved at any time." },
      );
    const fields = places.artifacts().flatMap((artifact) => {
      const saved = this.saveOwn(artifact);
      return saved ? [[artifact, saved] as const] : [];
    });
    return { places, fields: new Map(fields) };
  }

  saveOwn({ id, order }: PlacedArtifact): SavedObject | undefined {
    const { direct } = this.operations.classes.get(order.type, order.span);
    return direct ? direct.save(worldOf(this.society), id) : this.carried.get(id);
  }

  check({ places, fields }: Saved): void {
    for (const artifact of places.artifacts()) {
      const { name, type, span } = artifact.order;
      if (
        this.operations.classes.get(type, span).direct &&
        artifact.isReady &&
        !fields.has(artifact)
      )
        throw new ProgramError(
          `the snapshot was taken in a replay, and lacks the fields of ${name}`,
        );
    }
  }

  restore({ places, fields }: Saved): void {
    const { operations, society } = this;
    operations.restart(places);
    for (const [artifact, saved] of fields) {
      const { name, type, span } = artifact.order;
      const { direct } = operations.classes.get(type, span);
      try {
        if (direct) artifact.describe(direct.revive(worldOf(society), artifact.id, name, saved));
        else if (society.journal) this.carried.set(artifact.id, saved);
      } catch (error) {
        const message = `the artifact ${name} threw ${describeThrown(error)} as it was restored`;
        throw new ProgramError(message, { span });
      }
    }
  }

  private start(
    { session, wait }: { session: Session; wait: Wait },
    address: Address,
    action: Structure,
  ): readonly Term[] | Failure | "later" {
    const { operations, places } = this;
    const name = charactersOf(action.functor.name);
    const builtIn = WORKSPACE_OPERATIONS.get(name);
    const isTuple = TUPLE_OPERATIONS.has(name);
    if (isTuple && address.artifact === "blackboard") blackboardOf(operations, address.workspace);
    let target =
      builtIn && !builtIn.yields ? undefined : artifactFor(places, session, address, action);
    if (builtIn && (target === undefined || target instanceof Failure)) {
      const call = { operations, places, session, wait, address };
      return misuse(builtIn, action) ?? builtIn.run(call, ...action.args);
    }
    // Each workspace has a blackboard, so that of another is never the nearest.
    if (isTuple && address.artifact === undefined && !(target instanceof Failure))
      if ((target?.order.name ?? "blackboard") === "blackboard")
        target = blackboardOf(operations, address.workspace);
    if (target === undefined) return this.lackOf(session, action);
    if (target instanceof Failure) return target;
    const args = action.args.map((each) => (isVariable(each) ? undefined : each));
    operations.run(
      new Invocation(operations, target, name, args, session.agent.name, { session, wait }),
    );
    return "later";
  }

  private lackOf({ agent, joined }: Session, { functor }: Structure): Failure {
    const name = charactersOf(functor.name);
    const workspaces = [...this.places.workspaces.values()];
    const elsewhere = workspaces.find((each) => !joined.has(each) && each.offers.has(name));
    const known = [...joined].flatMap(({ offers }) => [...offers.keys()]);
    const guess = nearest(name, [
      ...known.filter((each) => /^[^_][^/]*$/.test(each)),
      ...WORKSPACE_OPERATIONS.keys(),
    ]);
    const hint = elsewhere
      ? `; there is one in ${elsewhere.path}, which ${agent.name} has not joined`
      : guess && guess !== name
        ? `; did you mean ${guess}?`
        : "";
    const reason = structure(
      "env_failure",
      structure("action_failed", text(name), structure("op", text(functor.namespace), name)),
    );
    return failure(`no artifact within reach has the operation ${name}${hint}`, reason);
  }

  private pictureOf(artifact: PlacedArtifact): Picture | undefined {
    if (!artifact.hasPicture || !artifact.isReady) return undefined;
    const { society } = this;
    const { name, type, span } = artifact.order;
    const { direct } = this.operations.classes.get(type, span);
    try {
      if (!direct) return artifact.drawn;
      return society.random.aside(() => direct.draw(worldOf(society), artifact.id));
    } catch (error) {
      const caption = `The picture of ${name} threw ${describeThrown(error)}`;
      return { kind: "canvas", width: 1, height: 1, marks: [], caption };
    }
  }
}
