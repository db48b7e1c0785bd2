/*
 * What a reasoner keeps between steps. An evaluation is among it, since a question that has stopped for a look
 * goes on from where it was, and the trace shows which goals are wondered about afresh.
 */
import { constants, made, type RecordType, state } from "../kernel/record-types.js";
import { PatternIndex } from "../logic/pattern-index.js";
import { Tally } from "./attempt.js";
import { Defaults, PRESUMED } from "./defaults.js";
import { Generalities } from "./generalities.js";
import { Growth } from "./growth.js";
import { TabledEvaluation, Refutation } from "./tabled-evaluation.js";
import { Joiner, QuorumBranch } from "./joiner.js";
import { PromptedBeliefs } from "./prompted-beliefs.js";
import { AnswerCollector, Question } from "./question.js";
import { Reasoner } from "./reasoner.js";
import { BY_REVISION } from "./revision.js";
import { BY_SUPPOSITION, Suppositions } from "./suppositions.js";
import { Pattern, Transformers } from "./transformer.js";

const emptyIndex = (): unknown => new PatternIndex();
const restored = (holder: { reindex(): void }): void => holder.reindex();

export const REASONER_RECORDS: readonly RecordType[] = [
  ...constants({
    presumed: PRESUMED,
    "by revision": BY_REVISION,
    "by supposition": BY_SUPPOSITION,
  }),
  made("pattern", Pattern, { parts: ({ term }) => [term], make: ([term]) => new Pattern(term) }),
  state("reasoner", Reasoner, { transient: { justificationsByHash: () => new WeakMap() } }),
  state("transformers", Transformers, {
    transient: { byHead: emptyIndex, byTrigger: emptyIndex, looks: emptyIndex },
    restored,
  }),
  state("default beliefs", Defaults),
  state("suppositions", Suppositions),
  state("prompted beliefs", PromptedBeliefs),
  state("growth", Growth),
  state("question", Question),
  state("answer collector", AnswerCollector),
  state("tabled evaluation", TabledEvaluation, { transient: { goalIndex: emptyIndex }, restored }),
  state("refutation", Refutation),
  state("joiner", Joiner, { transient: { consumers: emptyIndex }, restored }),
  state("generalities", Generalities, { transient: { index: emptyIndex }, restored }),
  state("quorum branch", QuorumBranch),
  state("tally", Tally),
];
