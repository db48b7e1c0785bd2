/*
 * Runs artifacts' operations. One that is not `async` runs whole, with nothing between its steps. One that has to
 * wait is an `Invocation` on the clock or in its artifact's queue, so that a snapshot holds it as data.
 */
import { Failure } from "../../intentions/step-result.js";
import { MICROSECOND, MILLISECOND } from "../../kernel/clock.js";
import { locating, ProgramError } from "../../kernel/diagnostic.js";
import { isThenable } from "../../kernel/thenable.js";
import { toPlain } from "../../logic/plain.js";
import { atom, isVariable, type Structure, type Term } from "../../logic/term.js";
import type { Society } from "../../society/society.js";
import { worldOf } from "../environments.js";
import { withChanges } from "../picture-changes.js";
import type { Classes } from "./classes.js";
import { answer, commit, focus, stopFocus } from "./observation.js";
import { failureFor, reportFailure, resultOf, unavailable } from "./outcomes.js";
import {
  type Client,
  Invocation,
  type Order,
  type PlacedArtifact,
  Places,
  type Workspace,
} from "./places.js";
import type { Reply } from "./protocol.js";

/** An operation that schedules itself with no delay must still let the agents have their cycles. */
const LEAST_DELAY = MICROSECOND / MILLISECOND;

export class Operations {
  places = new Places();
  /** The `async` operations whose promises have not settled. */
  readonly unsettled = new Set<Invocation>();
  /** The one whose code is running. */
  current: Invocation | undefined = undefined;
  /** By their numbers: those that are on the clock, in case an operation hands its caller on to one. */
  private readonly scheduled = new Map<number, Invocation>();
  /** What the current operation has asked to be done as soon as it returns. */
  private readonly sequels: Invocation[] = [];

  constructor(
    readonly society: Society,
    readonly classes: Classes,
  ) {}

  /** Takes on a snapshot's state. */
  restart(places: Places): void {
    this.places = places;
    this.unsettled.clear();
    this.scheduled.clear();
  }

  make(order: Order, workspace: Workspace, args: readonly Term[], client?: Client): PlacedArtifact {
    const artifact = this.places.addArtifact(order, workspace, client?.session);
    this.run(new Invocation(this, artifact, "init", args, client?.session.agent.name, client));
    return artifact;
  }

  /** Lets the artifact's object release what it holds. */
  close(artifact: PlacedArtifact): void {
    if (artifact.hasDispose) this.attempt(new Invocation(this, artifact, "dispose", []));
  }

  /** Runs an operation, and then those that waited for it. */
  run(invocation: Invocation): void {
    const { artifact, operation } = invocation;
    this.scheduled.delete(invocation.number);
    if (operation === "dispose") {
      this.close(artifact);
      this.remove(artifact);
    } else if (operation !== undefined) this.attempt(invocation);
    // If it has only just asked to wait, nothing has happened since.
    let justTried: Invocation | undefined = invocation;
    for (let hasProgressed = artifact.isReady; hasProgressed; justTried = undefined) {
      hasProgressed = false;
      for (const waiter of artifact.waiting.splice(0)) {
        // A goal that has been dropped must not take what another is waiting for.
        if (waiter.client?.wait.isAbandoned) continue;
        if (waiter === justTried) artifact.waiting.push(waiter);
        else hasProgressed = this.attempt(waiter) || hasProgressed;
      }
    }
    for (const sequel of this.sequels.splice(0)) this.run(sequel);
  }

  /** Fails the `async` operations that are under way, whose promises have been lost in a crash. */
  interrupt(): void {
    for (const invocation of [...this.unsettled]) {
      const { operation, artifact } = invocation;
      const message = `the operation ${operation} of ${artifact.order.name} was interrupted, and may or may not have been done`;
      this.unsettled.delete(invocation);
      this.fail(invocation, new Failure("interrupted", message));
      this.tryWaitersSoon(artifact);
    }
  }

  /** Returns the number by which a reply can name it. */
  schedule(invocation: Invocation, milliseconds: number): number {
    const { clock, outside } = this.society;
    invocation.number = clock.after(Math.max(milliseconds, LEAST_DELAY), invocation).serial;
    this.scheduled.set(invocation.number, invocation);
    outside.interrupt();
    return invocation.number;
  }

  /** Runs it before any agent has a cycle, if an operation is running. */
  runNext(invocation: Invocation): void {
    if (this.current) this.sequels.push(invocation);
    else this.schedule(invocation, 0);
  }

  tryWaitersSoon(artifact: PlacedArtifact): void {
    if (artifact.waiting.length > 0)
      this.schedule(new Invocation(this, artifact, undefined, []), 0);
  }

  /** Returns whether it has ended, or handed its caller on. */
  private attempt(invocation: Invocation): boolean {
    const { artifact, operation, caller } = invocation;
    const { name, type, span } = artifact.order;
    if (artifact.isDisposed) return (answer(invocation.client, unavailable(name)), true);
    const isHook = operation === "init" || operation === "dispose";
    if (!artifact.isReady && !isHook) return (artifact.waiting.push(invocation), false);
    const { serve, isTaped } = this.classes.get(type, span);
    const args = invocation.args.map((each) => (each === undefined ? each : toPlain(each)));
    const request = { id: artifact.id, operation: operation!, args, caller };
    const outer = this.current;
    let reply: Reply | PromiseLike<Reply>;
    try {
      this.current = invocation;
      const extras = { ...(operation === "init" && { name }), ...(isTaped && { draws: true }) };
      reply = locating(span, () => serve(worldOf(this.society), { ...request, ...extras }));
    } catch (error) {
      if (error instanceof ProgramError) throw error;
      return (this.fail(invocation, failureFor(invocation, error)), true);
    } finally {
      this.current = outer;
    }
    if (!isThenable(reply)) return this.conclude(invocation, reply);
    commit(this.places, artifact);
    this.awaitReply(invocation, reply);
    // It may yet ask to be tried again, and two that did so would otherwise wake each other for ever.
    return false;
  }

  private awaitReply(invocation: Invocation, reply: PromiseLike<Reply>): void {
    const { society, unsettled } = this;
    const settle = (end: () => boolean | void): void => {
      // A snapshot that has been restored since knows nothing of it.
      if (unsettled.delete(invocation) && end() !== false) this.tryWaitersSoon(invocation.artifact);
    };
    unsettled.add(invocation);
    invocation.isAsync = true;
    const settled = society.outside.afterFrame(reply).then(
      (given) => settle(() => this.conclude(invocation, given)),
      (error: unknown) => settle(() => this.fail(invocation, failureFor(invocation, error))),
    );
    society.awaitOutside(settled);
  }

  private conclude(invocation: Invocation, reply: Reply): boolean {
    const { artifact, client, operation, caller } = invocation;
    const sequel = reply.kind === "continued" ? this.scheduled.get(reply.number) : undefined;
    const result = resultOf(invocation, reply);
    if (reply.picture) artifact.drawn = withChanges(artifact.drawn, reply.picture);
    if (result instanceof Failure) return (this.fail(invocation, result), true);
    commit(this.places, artifact);
    if (artifact.isDisposed && (operation === "init" || reply.kind === "retry"))
      answer(client, unavailable(artifact.order.name));
    else if (operation === "init") this.open(artifact, client);
    else if (reply.kind === "retry") return (artifact.waiting.push(invocation), false);
    else if (sequel) Object.assign(sequel, { client, caller });
    else answer(client, result);
    return true;
  }

  private fail(invocation: Invocation, cause: Failure): void {
    invocation.artifact.properties.rollBack();
    if (invocation.operation === "init") this.remove(invocation.artifact);
    reportFailure(this.society, invocation, cause);
  }

  /** An artifact's `init` has ended. */
  private open(artifact: PlacedArtifact, client: Client | undefined): void {
    const { places } = this;
    artifact.isReady = true;
    const wantsId = client && isVariable((client.wait.reason as Structure).args[3]);
    answer(client, wantsId ? [atom(artifact.id)] : []);
    places.watches = places.watches.filter(({ session, workspace, name, namespace, wait }) => {
      if (wait?.isAbandoned) return false;
      if (name !== artifact.order.name || (workspace ?? artifact.workspace) !== artifact.workspace)
        return true;
      focus(places, session, artifact, namespace);
      answer(wait && { session, wait }, []);
      return false;
    });
  }

  private remove(artifact: PlacedArtifact): void {
    const { name, type, span } = artifact.order;
    if (artifact.isDisposed) return;
    [...artifact.observers].forEach(stopFocus);
    this.places.removeArtifact(artifact);
    this.classes.get(type, span).direct?.forget(worldOf(this.society), artifact.id);
    for (const { client } of artifact.waiting.splice(0)) answer(client, unavailable(name));
  }
}
