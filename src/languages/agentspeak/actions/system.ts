import { among } from "../../../logic/goal.js";
import { isList, listOf } from "../../../logic/list.js";
import { isVariable, type Term } from "../../../logic/term.js";
import { variablesOf } from "../../../logic/variables.js";
import { asString, integer, items, name, pattern, string } from "../action-arguments.js";
import { action, type Call, effect, type InternalAction, type Result } from "../action.js";
import { computedFrom } from "../computed-strings.js";
import { randomOf, stateOf } from "../agent-state.js";
import { JavaRandom } from "../java-random.js";
import { log, say } from "../logging.js";
import { Draws } from "../options.js";
import { print, printAll, textOf } from "../printer.js";
import { printf } from "../printf.js";
import { PRINT } from "./print.js";

function random(call: Call, ...args: Term[]): Result {
  const source = randomOf(call.agent);
  const choices = isList(args[0]) ? items(args.shift()!) : undefined;
  const [result, count = 1] = args as [Term, Term?];
  if (choices?.length === 0) return false;
  const length = integer(count) === 0 ? Number.MAX_SAFE_INTEGER : integer(count);
  return among(result, new Draws(source, choices, length));
}

function puts(call: Call, text: Term, result?: Term): boolean {
  const { compiler, scope, bindings } = call;
  const variables = variablesOf(compiler.clause);
  const operands = [text];
  const filled = string(text).replace(/#\{(\w+)\}/g, (_, wanted: string) => {
    const found = variables.find((each) => each.name === wanted);
    if (!found) return wanted;
    const value = bindings.resolve(found, scope.base);
    operands.push(value);
    return textOf(value);
  });
  if (isVariable(result)) return call.unify(result, computedFrom(operands, filled));
  log(call.agent, "info", filled + (asString(result ?? "") ?? ""));
  return true;
}

function listFiles(call: Call, folder: Term, ...rest: Term[]): boolean {
  const wanted = pattern(`^(?:${rest.length > 1 ? string(rest[0]!) : ".*"})$`);
  const paths = call.runtime.files?.list?.(string(folder)) ?? [];
  return call.unify(
    rest.at(-1),
    listOf(paths.filter((path) => wanted.test(path.split(/[\\/]/).at(-1)!))),
  );
}

export const SYSTEM_ACTIONS: readonly InternalAction[] = [
  PRINT,
  effect(
    ".println(Term...)",
    "The same. With `verbose=0` neither gives the name, and only this ends the line.",
    ({ agent }, ...terms) => say(agent, printAll(terms), "\n"),
  ),
  effect(
    ".printf(Format, Term...)",
    "Prints by a format with `%s %d %f %e %g %x %b %n %%`, widths and precisions.",
    ({ agent }, format, ...terms) => say(agent, printf(string(format), terms), "\n"),
  ),
  action(
    ".puts(Text, Result?)",
    "Prints a text with the value of X in place of each `#{X}`, or gives it as the result.",
    puts,
  ),
  effect(
    ".print_unifier",
    "Prints the values of this plan's variables.",
    ({ agent, executive }) => {
      const frame = executive.current?.top;
      for (const [{ name: variable }, value] of frame ? frame.boundVariables() : [])
        log(agent, "info", `${variable}=${print(value)}`);
      log(agent, "info", "done");
    },
  ),
  effect(
    ".log(Level, Term...)",
    "Prints at a level: `severe`, `warning`, `info`, `fine`, `finer` or `finest`.",
    ({ agent }, level, ...terms) => log(agent, name(level), printAll(terms)),
  ),
  effect(
    ".verbose(Level)",
    "Sets what this agent logs: 0 for warnings, 1 for `info`, 2 for `fine` too.",
    ({ agent }, level) => (stateOf(agent).verbosity = integer(level)),
  ),
  action(
    ".random(Choices?, Value, Count?)",
    "A number from 0 up to 1, or an item of a list. `Count` solutions; with 0, endless.",
    random,
  ),
  effect(
    ".set_random_seed(Seed)",
    "Gives this agent random numbers of its own: the ones that Jason draws for the seed.",
    ({ agent }, seed) => {
      stateOf(agent).random = new JavaRandom(integer(seed));
    },
  ),
  action(
    ".list_files(Folder, Pattern?, Files)",
    "The files under a folder whose names match a regular expression.",
    listFiles,
  ),
  action(".version(Version)", "The version of Jason whose language this is.", (call, version) =>
    call.unify(version, "3.3.2"),
  ),
];
