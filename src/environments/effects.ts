/* What each of a world's effects does to the run. */
import type { Agent } from "../agent/agent.js";
import { fromPlain, literal, toPlainStructure } from "../logic/plain.js";
import type { Society } from "../society/society.js";
import { OUTSIDE } from "./grid/geometry.js";
import type { GridState } from "./grid/grid-state.js";
import { layOut } from "./grid/layout.js";
import { believe, disbelieve, factsOf, post, recall } from "./minds.js";
import { checkRoundOptions, type RoundListener, Rounds } from "./rounds.js";
import type { Senses } from "./senses.js";
import type { Effects, Readings } from "./world.js";

/** The environment whose world it is. */
export interface EffectTarget extends RoundListener {
  readonly society: Society;
  readonly senses: Senses;
  readonly artifacts: Readings["artifacts"];
  grid: GridState | undefined;
  rounds: Rounds | undefined;
  /** How many of its callbacks and sleeps are still to come. */
  timerCount: number;
  engage(): void;
  changed(): void;
  cellChanged(index: number): void;
  safely(member: string, work: () => unknown): unknown;
  warn(message: string, fix: string): void;
}

export function effectsOn(target: EffectTarget): Effects {
  const senses = (): Senses => (target.engage(), target.senses);
  const agentNamed = (name: string): Agent => {
    const agent = target.society.agents.get(name);
    if (!agent) throw new RangeError(`there is no agent ${name}`);
    return agent;
  };
  const add: Effects["add"] = (agent, name, ...args) => {
    if (args.length === 0 && /^\w+\(.*\)$/.test(name))
      target.warn(
        `a percept is given as the text ${name.replace(/\(.*/, "(...)")}, which is taken as one name`,
        'Give its name and its arguments apart, as in add("pos", 1, 2).',
      );
    senses().add(agent, name, args);
  };
  return {
    add,
    remove: (agent, name, ...args) => senses().remove(agent, name, args),
    set(agent, name, ...args) {
      senses().remove(agent, name, []);
      add(agent, name, ...args);
    },
    clear: (agent) => senses().clear(agent),
    refresh() {
      target.senses.expire();
      target.changed();
    },
    after(milliseconds, callback) {
      const ring = (): void => {
        target.timerCount--;
        target.safely("a callback", callback);
        target.changed();
      };
      target.timerCount++;
      target.society.after(milliseconds, ring, "environment");
    },
    sleep(milliseconds) {
      const sleeping = target.society.sleep(milliseconds);
      target.timerCount++;
      void sleeping.then(() => target.timerCount--);
      // Code that sleeps in a loop has made its changes by the time that it sleeps again.
      target.changed();
      return sleeping;
    },
    random: () => target.society.random.fraction(),
    print(text) {
      const { trace, isPreparingToResume } = target.society;
      if (!isPreparingToResume) trace.emit("output", { text: `${text}\n` });
    },
    recall(agent, name, ...args) {
      const mind = agentNamed(agent);
      const found =
        name === undefined
          ? factsOf(mind)
          : recall(target.society, mind, name, args.map(fromPlain));
      return found.map(toPlainStructure);
    },
    believe: (agent, name, ...args) =>
      believe(target.society, agentNamed(agent), literal(name, ...args)),
    disbelieve: (agent, name, ...args) =>
      disbelieve(target.society, agentNamed(agent), name, args.map(fromPlain)),
    post: (agent, goal, ...args) => post(agentNamed(agent), literal(goal, ...args)),
    createAgent(name, file) {
      const { population } = target.society;
      if (!population) throw new TypeError("agents can be created only in a run of AgentSpeak");
      return population.create(name, file).name;
    },
    removeAgent(name) {
      const { society } = target;
      if (society.population) society.population.remove(agentNamed(name));
      else society.removeAgent(agentNamed(name));
    },
    stop: () => target.society.stop(),
    createGrid(options) {
      target.grid = layOut(options);
      target.engage();
      target.senses.expire();
    },
    put(layer, index, value) {
      target.grid!.put(layer, index, value);
      target.cellChanged(index);
    },
    place(agent, index) {
      const from = target.grid!.places.get(agent);
      if (from !== undefined) target.cellChanged(from);
      target.grid!.place(agent, index);
      if (index !== OUTSIDE) target.cellChanged(index);
    },
    setLook: (agent, look) => void target.grid!.looks.set(agent, look),
    setCaption: (caption) => void (target.grid!.caption = caption),
    changeArtifact: (id, change) => target.artifacts.change(id, change),
    startRounds(options) {
      checkRoundOptions(options);
      target.rounds ??= new Rounds(target.society, target, options);
      target.rounds.options = { ...options };
      target.engage();
      target.rounds.wake();
    },
  };
}
