import { ScriptReader } from "../../languages/snepslog/script.js";
import { SNePSLOG } from "../../languages/snepslog/snepslog.js";
import type { FrontEnd } from "./front-end.js";

export const snepslog: FrontEnd = {
  check: (source) => ScriptReader.check(source),
  include: (source, agent, society) =>
    SNePSLOG.of(agent, society).interpreter.absorb(source, "silent"),
};
