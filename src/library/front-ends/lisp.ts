import { WorldBody } from "../../languages/gridworld/embodiment.js";
import { Gridworld } from "../../languages/gridworld/gridworld.js";
import { readLisp } from "../../languages/lisp/program.js";
import { refuseErrors } from "../../program/parsing.js";
import type { FrontEnd } from "./front-end.js";

/** All the Lisp that one agent includes makes one world. */
export const lisp: FrontEnd = {
  check: (source) => void refuseErrors(readLisp(source)),
  include(source, agent, society, events) {
    agent.embodiment ??= new WorldBody(new Gridworld({ society, host: agent, events }));
    (agent.embodiment as WorldBody).gridworld.load(source);
  },
};
