import type { ActionRequest, Environment, Percepts, World } from "conatus";

const ACTION_TIME = 100;
const DRAIN = 5;

/** Five rooms, a jammed door between the hall and the kitchen, and beer only in the fridge. */
export default class House implements Environment {
  private room = "lounge";
  private charge = 100;
  private readonly stock = new Map([["fridge beer", 6]]);

  init(world: World): void {
    const robot = world.percepts("robot");
    robot.add("at", this.room).add("charge", this.charge).add("empty_handed").add("dusty", "study");
  }

  async act({ name, args, signal }: ActionRequest, world: World): Promise<boolean> {
    await world.sleep(ACTION_TIME);
    // An action whose goal has been dropped meanwhile has no effect.
    if (signal.aborted) return false;
    const robot = world.percepts("robot");
    const [what = "", store = ""] = args.map(String);
    const say = (text: string): true => (world.print(`        ${text}`), true);
    switch (name) {
      case "go":
        if ([this.room, what].sort().join() === "hall,kitchen") {
          robot.add("jammed", this.room, what);
          return !say(`The door to the ${what} is jammed.`);
        }
        robot.set("at", (this.room = what)).set("charge", (this.charge -= DRAIN));
        return say(`It goes to the ${what}.`);
      case "look":
        return say(`It sees ${this.change(store, what, 0, robot) > 0 ? "some" : "none"}.`);
      case "take":
        this.change(what, store, -1, robot);
        robot.remove("empty_handed").add("carrying", what, store);
        world.percepts("owner").add("hears", "clink");
        return say(`It takes a ${what} from the ${store}.`);
      case "give":
        robot.remove("carrying").add("empty_handed");
        world.percepts("owner").clear().add("has", what);
        return say(`It hands over the ${what}.`);
      case "put_back":
        this.change(what, store, 1, robot);
        robot.remove("carrying").add("empty_handed");
        return say(`It puts the ${what} back in the ${store}.`);
      case "dust":
        robot.remove("dusty", what);
        return say(`It dusts the ${what}.`);
      case "recharge":
        robot.set("charge", (this.charge = 100));
        return say("It recharges.");
      default:
        return false;
    }
  }

  save(): object {
    return { room: this.room, charge: this.charge, stock: [...this.stock] };
  }

  restore(saved: unknown): void {
    const { room, charge, stock } = saved as {
      room: string;
      charge: number;
      stock: [string, number][];
    };
    Object.assign(this, { room, charge, stock: new Map(stock) });
  }

  /** The robot sees what the store then holds. */
  private change(thing: string, store: string, by: number, robot: Percepts): number {
    const count = (this.stock.get(`${store} ${thing}`) ?? 0) + by;
    this.stock.set(`${store} ${thing}`, count);
    const [holds, lacks] = count > 0 ? ["holds", "~holds"] : ["~holds", "holds"];
    robot.remove(lacks, store, thing).add(holds, store, thing);
    return count;
  }
}
