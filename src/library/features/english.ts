import { constants, state } from "../../kernel/record-types.js";
import { ENGLISH_RECORDS } from "../../languages/english/records.js";
import { converse } from "../conversation.js";
import { english } from "../front-ends/english.js";
import { notation } from "../talk.js";
import { Utterance } from "../utterance.js";
import { withLanguages } from "./explaining.js";
import type { Features } from "./features.js";

const RECORDS = [
  ...ENGLISH_RECORDS,
  state("utterance", Utterance, { resumed: (utterance) => utterance.resume() }),
  ...constants({ "SNePSLOG notation": notation }),
];

export const ENGLISH_FEATURES: Features = { ...withLanguages({ english }, RECORDS), converse };
