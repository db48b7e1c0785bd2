/* The commands `trace` and `untrace`: narrating inference and acting as they happen. */
import type { Agent } from "../../agent/agent.js";
import { ACTING_KINDS, INFERENCE_KINDS, Narrator } from "../../explain/narration.js";
import type { Attachment, Society } from "../../society/society.js";

declare module "../../kernel/trace.js" {
  interface EventKinds {
    /** A line of what a command has to say. */
    reply: { readonly text: string };
  }
}

export type Traced = "inference" | "acting";

/** While anything is traced it is attached to the society, so that it falls silent if a snapshot is restored there. */
export class Tracing implements Attachment {
  private readonly traced = new Set<Traced>();
  private narrator: Narrator | undefined = undefined;
  private unsubscribe: (() => void) | undefined = undefined;

  constructor(
    private readonly society: Society,
    private readonly owner: { readonly agent: Agent },
  ) {}

  has(what: Traced): boolean {
    return this.traced.has(what);
  }

  set(what: Traced, isOn: boolean): void {
    const { attachments } = this.society;
    const name = `tracing of ${this.owner.agent.name}`;
    if (isOn) this.traced.add(what);
    else this.traced.delete(what);
    this.close();
    attachments.get(name)?.close?.();
    if (this.traced.size > 0) attachments.set(name, this);
    else attachments.delete(name);
    this.listen();
  }

  /** A new command begins, so what has been said may be said again. */
  startAfresh(): void {
    this.narrator = undefined;
  }

  listen(): void {
    const { trace } = this.society;
    if (this.traced.size === 0) return;
    this.unsubscribe = trace.subscribe(
      (event) => {
        for (const text of (this.narrator ??= new Narrator(this.owner.agent)).tell(event))
          trace.emit("reply", { text });
      },
      [
        ...(this.has("inference") ? INFERENCE_KINDS : []),
        ...(this.has("acting") ? ACTING_KINDS : []),
      ],
    );
  }

  close(): void {
    this.unsubscribe?.();
  }
}
