/* Does what artifacts' classes ask of the run. */
import { checkAmount } from "../../kernel/options.js";
import { fromPlain, literal, type Plain, toPlainStructure } from "../../logic/plain.js";
import { text } from "../../logic/term.js";
import { commit, signal } from "./observation.js";
import type { Operations } from "./operations.js";
import { Invocation, type PlacedArtifact } from "./places.js";
import type { ArtifactKeeper, Beginning, Change } from "./protocol.js";

type Asking<Kind> = Change & { readonly 0: Kind };

export class Keeper implements ArtifactKeeper {
  constructor(private readonly operations: Operations) {}

  read(id: string, name: string, beginning: Beginning): Plain[][] {
    const artifact = this.operations.places.artifactWith(id);
    const found = artifact?.properties.matching(name, beginning) ?? [];
    return found.map((property) => toPlainStructure(property.literal).args as Plain[]);
  }

  change(id: string, change: Change): number | string | undefined {
    const { operations } = this;
    const { places } = operations;
    const artifact = places.artifactWith(id);
    if (!artifact) return undefined;
    const { properties } = artifact;
    if (change[0] === "schedule") return this.schedule(artifact, change);
    if (change[0] === "make") return this.make(artifact, change);
    if (change[0] === "dispose")
      for (const each of this.targetsOf(artifact, change[1]))
        operations.runNext(new Invocation(operations, each, "dispose", []));
    else if (change[0] === "describe") artifact.describe(change[1]);
    else if (change[0] === "signal")
      signal(places, artifact, change[1], literal(change[2], ...change[3]));
    else if (change[0] === "annotate") properties.annotate(change[1]);
    else if (change[0] === "remove") properties.remove(change[1], change[2]);
    else if (change[0] === "update") properties.update(change[1], change[2], change[3]);
    else properties[change[0]](change[1], change[2]);
    if (operations.current?.artifact === artifact) return undefined;
    // The change comes after an `await`, or from a callback, so no operation's end will announce it.
    commit(places, artifact);
    operations.tryWaitersSoon(artifact);
    return undefined;
  }

  private schedule(from: PlacedArtifact, change: Asking<"schedule">): number {
    const { operations } = this;
    const [, target, milliseconds, operation, given] = change;
    checkAmount("a delay", milliseconds ?? NaN);
    const args = given.map((each) => (each === undefined ? each : fromPlain(each)));
    const numbers = (target === undefined ? [from] : this.targetsOf(from, target)).map(
      (artifact) => {
        const isKnown = artifact === from || artifact.isReady;
        if (isKnown ? !artifact.operations.has(operation) : /^(init|dispose)$/.test(operation))
          throw new RangeError(`${artifact.order.name} has no operation ${operation}`);
        const invocation = new Invocation(
          operations,
          artifact,
          operation,
          args,
          operations.current?.caller,
        );
        return operations.schedule(invocation, milliseconds);
      },
    );
    return numbers.at(-1)!;
  }

  private make(
    { workspace, order }: PlacedArtifact,
    [, name, type, given]: Asking<"make">,
  ): string {
    const { operations } = this;
    if (typeof name !== "string" || typeof type !== "string")
      throw new TypeError("an artifact's name and type must be strings");
    if (workspace.artifacts.has(name)) throw new RangeError(`there is already an artifact ${name}`);
    const { span } = order;
    const args = given.map(fromPlain);
    operations.classes.get(type, span);
    const made = operations.places.addArtifact(
      { name, label: text(name), type, span },
      workspace,
      undefined,
    );
    operations.runNext(new Invocation(operations, made, "init", args, operations.current?.caller));
    return made.id;
  }

  private targetsOf({ ports, workspace }: PlacedArtifact, target: string): PlacedArtifact[] {
    const named = this.operations.places.artifactWith(target) ?? workspace.artifacts.get(target);
    const targets = ports.get(target) ?? (named && [named]);
    if (targets) return targets;
    throw new RangeError(`${target} is neither an artifact nor a port that has been linked`);
  }
}
