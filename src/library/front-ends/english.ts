import { absorb } from "../../languages/english/script.js";
import { conversationWith } from "../talk.js";
import type { FrontEnd } from "./front-end.js";

export const english: FrontEnd = {
  include: (source, agent, society) => absorb(source, conversationWith(agent, society)),
};
