import type { ActionRequest, Environment, World } from "conatus";

const SECOND = 1000;

/** A kitchen, a lounge and an owner. `prepare(Trial)` sets them up afresh. */
export default class House implements Environment {
  private trial = "";
  private room = "lounge";
  private timesOpened = 0;
  private isStocked = true;
  private isHolding = false;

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

  private prepare(trial: string, world: World): boolean {
    const percepts = world.percepts().clear().add("wants", "owner", "beer");
    Object.assign(this, new House(), { trial, isStocked: trial !== "empty_fridge" });
    if (trial === "never_mind") world.after(2 * SECOND, () => percepts.remove("wants"));
    if (trial === "thirsty_owner") this.handOver(world);
    if (trial === "empty_fridge") {
      world.after(30 * SECOND, () => {
        this.isStocked = true;
        percepts.remove("no_beer");
      });
    }
    return true;
  }

  private handOver(world: World): boolean {
    const percepts = world.percepts().add("has", "owner", "beer");
    this.isHolding = false;
    if (this.trial === "thirsty_owner") world.after(15 * SECOND, () => percepts.remove("has"));
    return true;
  }
}
