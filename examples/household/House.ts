import type { ActionRequest, Environment, Percepts, Picture, World } from "conatus";

const ACTION_TIME = 100;
const DRAIN = 5;

const ROOMS = [
  { name: "lounge", x: 0, y: 0 },
  { name: "hall", x: 4, y: 2 },
  { name: "pantry", x: 0, y: 4.5 },
  { name: "study", x: 9, y: 0 },
  { name: "kitchen", x: 9, y: 4.5 },
];
const DOORS = [
  ...["lounge", "pantry", "study", "kitchen"].map((to) => ({ from: "hall", to })),
  { from: "study", to: "kitchen" },
];

/** Five rooms, a jammed door between the hall and the kitchen, and beer only in the fridge. */
export default class House implements Environment {
  private room = "lounge";
  private charge = 100;
  private carried: string | undefined = undefined;
  private dusty = ["study"];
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
        robot.remove("empty_handed").add("carrying", (this.carried = what), store);
        world.percepts("owner").add("hears", "clink");
        return say(`It takes a ${what} from the ${store}.`);
      case "give":
        this.carried = undefined;
        robot.remove("carrying").add("empty_handed");
        world.percepts("owner").clear().add("has", what);
        return say(`It hands over the ${what}.`);
      case "put_back":
        this.carried = undefined;
        this.change(what, store, 1, robot);
        robot.remove("carrying").add("empty_handed");
        return say(`It puts the ${what} back in the ${store}.`);
      case "dust":
        this.dusty = this.dusty.filter((room) => room !== what);
        robot.remove("dusty", what);
        return say(`It dusts the ${what}.`);
      case "recharge":
        robot.set("charge", (this.charge = 100));
        return say("It recharges.");
      default:
        return false;
    }
  }

  picture(): Picture {
    const { room, charge, carried, dusty, stock } = this;
    return {
      kind: "graph",
      nodes: ROOMS,
      edges: DOORS,
      marks: [
        { name: "jammed", icon: "🚧", at: "kitchen", towards: "hall" },
        { name: "crate", icon: "📦", at: "pantry" },
        { name: "fridge", icon: "🧊", at: "kitchen" },
        ...dusty.map((at) => ({ name: "dusty", icon: "🕸️", at })),
        ...(carried ? [{ label: carried, icon: "🍺", at: room }] : []),
        { name: "owner", role: "agent", icon: "🧑", at: "lounge" },
        { name: "robot", role: "agent", icon: "🤖", at: room },
      ],
      caption: `Charge: ${charge}. Beers in the fridge: ${stock.get("fridge beer")}.`,
    };
  }

  save(): object {
    return { ...this, stock: [...this.stock] };
  }

  restore(saved: unknown): void {
    const { stock, ...fields } = saved as { stock: [string, number][] };
    Object.assign(this, fields, { stock: new Map(stock) });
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
