import type { ActionRequest, Environment, Picture, World } from "conatus";

const SECOND = 1000;

/** The percept that each change of the house's own puts an end to. */
const ENDED = { "never mind": "wants", restock: "no_beer", "drink up": "has" };
type Change = keyof typeof ENDED;

/** A kitchen, a lounge and an owner. `prepare(Trial)` sets them up afresh. */
export default class House implements Environment {
  private trial = "";
  private room = "lounge";
  private timesOpened = 0;
  private isStocked = true;
  private isHolding = false;
  /** What is to happen by itself, and at what time. A snapshot keeps these, and not the timers. */
  private due: { change: Change; time: number }[] = [];

  async act({ name, args: [what], signal }: ActionRequest, world: World): Promise<boolean> {
    if (name === "prepare") return this.prepare(String(what), world);
    await world.sleep(name === "go" ? 3 * SECOND : SECOND);
    // An action whose goal has been dropped meanwhile has no effect.
    if (signal.aborted) return false;
    switch (name) {
      case "go":
        this.room = String(what);
        return true;
      case "open":
        return (
          this.room === "kitchen" && (++this.timesOpened > 1 || this.trial !== "sticking_door")
        );
      case "take":
        if (!this.isStocked) world.percepts().add("no_beer");
        return (this.isHolding = this.isStocked);
      case "hand_over":
        return this.room === "lounge" && this.isHolding && this.handOver(world);
      default:
        return false;
    }
  }

  picture(): Picture {
    const { trial, room, isStocked, isHolding } = this;
    const x = room === "lounge" ? 6 : 12;
    const thing = (label: string, icon: string, x: number, width = 2.5) =>
      ({ label, icon, shape: "none", x, y: 4.5, width }) as const;
    return {
      kind: "canvas",
      width: 20,
      height: 8,
      lines: [
        {
          points: [
            [10, 0],
            [10, 2.5],
          ],
        },
        {
          points: [
            [10, 6.5],
            [10, 8],
          ],
        },
      ],
      marks: [
        { label: "lounge", shape: "none", x: 5, y: 1 },
        { label: "kitchen", shape: "none", x: 15, y: 1 },
        thing("owner", "🧑", 2.5),
        thing(isStocked ? "fridge" : "empty fridge", "🧊", 17.5),
        thing("robot", "🤖", x),
        ...(isHolding ? [thing("beer", "🍺", x + 2.2, 1.5)] : []),
      ],
      caption: trial ? `Trial: ${trial.replace("_", " ")}` : "No trial has begun",
    };
  }

  save(): object {
    return { ...this };
  }

  restore(saved: unknown, world: World): void {
    const { due, ...fields } = saved as { due: House["due"] };
    Object.assign(this, fields, { due: [] });
    for (const { change, time } of due) this.expect(change, time, world);
  }

  private prepare(trial: string, world: World): boolean {
    world.percepts().clear().add("wants", "owner", "beer");
    Object.assign(this, new House(), { trial, isStocked: trial !== "empty_fridge", due: this.due });
    if (trial === "never_mind") this.expect("never mind", world.now() + 2 * SECOND, world);
    if (trial === "thirsty_owner") this.handOver(world);
    if (trial === "empty_fridge") this.expect("restock", world.now() + 30 * SECOND, world);
    return true;
  }

  private handOver(world: World): boolean {
    world.percepts().add("has", "owner", "beer");
    this.isHolding = false;
    if (this.trial === "thirsty_owner") this.expect("drink up", world.now() + 15 * SECOND, world);
    return true;
  }

  private expect(change: Change, time: number, world: World): void {
    const entry = { change, time };
    this.due.push(entry);
    world.after(time - world.now(), () => {
      this.due.splice(this.due.indexOf(entry), 1);
      if (change === "restock") this.isStocked = true;
      world.percepts().remove(ENDED[change]);
    });
  }
}
