import { createSociety } from "../../src/index.js";

/** An agent `a` whose environment takes any action, and lists it in `done`. `act` may fail it, or take time. */
export function shop(program, { act, language, actions = {}, ...options } = {}) {
  const done = [];
  const society = createSociety({ fast: true, console: null, ...options });
  society.environment({
    act: (request) => (done.push([request.name, ...request.args]), act?.(request)),
    save: () => null,
    restore() {},
  });
  for (const [name, run] of Object.entries(actions)) society.action(name, run);
  return { society, done, agent: society.agent("a", program, { language }) };
}
