/* What an agent keeps while it performs SNeRE's acts. */
import { constants, type RecordType, state } from "../kernel/record-types.js";
import { Achieve } from "./achieve.js";
import { ActCycle, beginAct, intendAct, scheduleActs } from "./acts.js";
import { Choice, Conditional, Qualifier } from "./control-acts.js";
import { Believe, Disbelieve } from "./mental-acts.js";
import { doDeclared, doInEnvironment, doPrimitive, PRIMITIVE } from "./physical-acts.js";
import { DefaultsTest, Reaction, Reactions } from "./reactions.js";
import { Refusal, skip, Subgoal, TaskLinker } from "./task-steps.js";

export const ACT_RECORDS: readonly RecordType[] = [
  ...constants({
    "schedule acts": scheduleActs,
    "begin act": beginAct,
    "intend act": intendAct,
    "do primitive act": doPrimitive,
    "do act in environment": doInEnvironment,
    "do declared act": doDeclared,
    "primitive actuator": PRIMITIVE,
    skip,
  }),
  state("task linker", TaskLinker),
  state("subgoal", Subgoal),
  state("refusal", Refusal),
  state("act cycle", ActCycle),
  state("achieve", Achieve),
  state("choice of acts", Choice),
  state("conditional act", Conditional),
  state("qualifier act", Qualifier),
  state("believe", Believe),
  state("disbelieve", Disbelieve),
  state("reactions", Reactions),
  state("reaction", Reaction),
  state("defaults test", DefaultsTest),
];
