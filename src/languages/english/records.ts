import { type RecordType, state } from "../../kernel/record-types.js";
import { Conversation } from "./conversation.js";
import { Exchange, NOBODY, Replying } from "./exchange.js";
import { Reference, Repeat, Threshold, Unclassified } from "./forbidding.js";
import { Box } from "./meaning.js";
import { OperatorRequest } from "./operator-requests.js";
import { ComparisonTest, Seeking } from "./queries.js";
import { DescribedRequest } from "./requests.js";
import { SentenceLoader } from "./script.js";

/** A conversation also holds the function that prints its formulas, which its owner must declare. */
export const ENGLISH_RECORDS: readonly RecordType[] = [
  state("conversation", Conversation),
  state("discourse box", Box),
  state("exchange", Exchange, {
    transient: { hearer: () => NOBODY, unsubscribers: () => [] },
    resumed: (exchange) => exchange.listen(),
  }),
  state("replying", Replying),
  state("object of a prohibition", Reference),
  state("unclassified", Unclassified),
  state("repeat", Repeat),
  state("threshold", Threshold),
  state("comparison in a question", ComparisonTest),
  state("seeking", Seeking),
  state("described request", DescribedRequest),
  state("operator request", OperatorRequest, { transient: { lazyDeeds: () => undefined } }),
  state("sentence loader", SentenceLoader),
];
