import { type RecordType, state } from "../kernel/record-types.js";
import { History } from "./history.js";
import { Narrator } from "./narration.js";
import { Lexicon } from "./wording/lexicon.js";

export const EXPLANATION_RECORDS: readonly RecordType[] = [
  state("history", History, {
    transient: { unsubscribe: () => undefined, archived: () => undefined },
    resumed: (history) => history.listen(),
  }),
  state("lexicon", Lexicon, { transient: { lazyGlossary: () => undefined } }),
  state("narrator", Narrator),
];
