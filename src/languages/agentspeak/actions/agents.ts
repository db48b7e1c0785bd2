import { Belief, Rule } from "../../../beliefs/belief.js";
import { listOf } from "../../../logic/list.js";
import { isVariable, nameTerm, type Term } from "../../../logic/term.js";
import { ActionError, items, name, number, string, wrong } from "../action-arguments.js";
import { action, type Call, effect, type InternalAction } from "../action.js";
import { giveClasses, passClasses } from "../agent-classes/class-selectors.js";
import { stateOf } from "../agent-state.js";
import { addDerivations } from "../code-changes.js";
import { Dependencies } from "../dependencies.js";
import { nameOf, textOf } from "../printer.js";
import { agentClassesAmong, classesIn } from "../project-options.js";
import { sourceOfAgent } from "../saving.js";
import { failingOnMistakes } from "./plans.js";

function createAgent(call: Call, wanted: Term, file?: Term, customisations?: Term): boolean {
  const { runtime, compiler } = call;
  const agent = failingOnMistakes(call, () => {
    const given = customisations === undefined ? [] : items(customisations);
    const classes = agentClassesAmong(runtime, classesIn(given, compiler.span));
    const program =
      file === undefined ? undefined : runtime.loader.load(string(file), compiler.span);
    const stem = isVariable(wanted)
      ? wanted.name.replace(/^./, (first) => first.toLowerCase())
      : nameOf(wanted);
    const created = runtime.createAgent(runtime.platform.unusedName(stem), program);
    giveClasses(runtime, created, classes);
    return created;
  });
  return !isVariable(wanted) || call.unify(wanted, agent.name);
}

function clone(call: Call, wanted: Term): void {
  const { runtime, agent } = call;
  const { society, platform } = runtime;
  const twin = society.createAgent(platform.unusedName(nameOf(wanted)), agent.definition);
  platform.transport?.announce({ kind: "created", agent: twin.name });
  twin.executive.plans = agent.executive.plans;
  twin.executive.conduct = agent.executive.conduct;
  twin.executive.prohibitions = agent.executive.prohibitions;
  const dependencies = new Dependencies(agent);
  for (const belief of agent.beliefs.allStored()) {
    if (dependencies.wouldLookAgainFor(belief)) continue;
    const { literal, variableCount, body, annotations, span } = belief;
    const copy =
      belief instanceof Rule
        ? new Rule(literal, variableCount, body!, belief.form)
        : new Belief(literal, variableCount);
    if (!belief.isDerived && !belief.isDefault) twin.beliefs.insert(copy, annotations!, span);
  }
  agent.executive.conduct.repertoire?.passTo(twin);
  const { derivations, patterns, hasInclusions } = stateOf(agent);
  Object.assign(stateOf(twin), { patterns, hasInclusions });
  addDerivations(runtime, twin, derivations);
  if (derivations.length > 0) society.as(twin, () => twin.maintenance.catchUp());
  failingOnMistakes(call, () => passClasses(runtime, agent, twin));
}

function save(call: Call, file: Term, goals: Term = listOf([])): void {
  const { runtime, agent } = call;
  const { files } = runtime;
  if (!files?.write) throw new ActionError("files cannot be written here");
  failingOnMistakes(call, () =>
    files.write!(nameOf(file), sourceOfAgent(runtime, agent, items(goals)), "agent"),
  );
  runtime.society.outside.turns++;
}

function listing(kind: "register" | "deregister"): (call: Call, service: Term) => void {
  return ({ runtime, agent }, service) => {
    const { directory, transport } = runtime.platform;
    directory[kind](agent, textOf(service));
    transport?.announce({ kind, agent: agent.name, service: textOf(service) });
  };
}

export const AGENT_ACTIONS: readonly InternalAction[] = [
  action(".my_name(Name)", "This agent's name.", (call, wanted) =>
    call.unify(wanted, nameTerm(call.agent.name)),
  ),
  action(".all_names(Names)", "The names of all agents.", (call, names) =>
    call.unify(names, listOf(call.runtime.platform.names().map(nameTerm))),
  ),
  action(
    ".create_agent(Name, File?, Customisations?)",
    "Starts an agent. A name that is taken gets a number after it.",
    createAgent,
  ),
  action(
    ".kill_agent(Name, Delay?)",
    "Ends an agent: at once, or after a `+jag_shutting_down(Delay)` event.",
    ({ runtime: { society, platform } }, wanted, delay: Term = 0) => {
      const agent = name(wanted);
      if (society.agents.has(agent)) platform.kill(agent, number(delay));
      else if (platform.transport?.find(agent))
        platform.transport.announce({ kind: "kill", agent, delay: number(delay) });
      else return false;
      return true;
    },
  ),
  effect(".clone(Name)", "Starts an agent with this one's beliefs and plans.", clone),
  effect(
    ".save_agent(File, Goals?)",
    "Writes the beliefs and plans to an `.asl` file under the working directory.",
    save,
  ),
  {
    usage: ".stopMAS(Delay?, ExitCode?)",
    summary: "Ends the run: at once, or after a `+jag_shutting_down(Delay)` event.",
    perform: ({ runtime: { platform } }, _, delay: Term = 0, code: Term = 0) => {
      if (typeof code === "number" && (code & 0xff) !== code)
        throw wrong(code, "an exit code from 0 to 255");
      const shutdown = {
        delay: typeof delay === "number" ? delay : 0,
        code: typeof code === "number" ? code : platform.exitCode,
      };
      if (shutdown.delay > 0) platform.transport?.announce({ kind: "shutdown", ...shutdown });
      platform.stop(shutdown.delay, shutdown.code);
      return "next";
    },
  },
  effect(
    ".df_register(Service, Type?)",
    "Lists this agent as a provider of a service.",
    listing("register"),
  ),
  effect(
    ".df_deregister(Service, Type?)",
    "Takes this agent off that list.",
    listing("deregister"),
  ),
  action(
    ".df_search(Service, Type?, Agents)",
    "The providers of a service.",
    (call, service, ...rest) =>
      call.unify(
        rest.at(-1),
        listOf(
          call.runtime.platform.directory
            .providers(textOf(service))
            .map((each) => nameTerm(each.name)),
        ),
      ),
  ),
  effect(
    ".df_subscribe(Service, Type?)",
    "Has `df` tell this agent `provider(Agent, Service)` for each provider, now and later.",
    ({ runtime, agent }, service) => runtime.platform.directory.subscribe(agent, textOf(service)),
  ),
];
