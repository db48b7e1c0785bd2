// The dictionary that the wording needs, taken from packages that are too large or slow to load at run time.
import { createRequire } from "node:module";
import nlp from "compromise";

const require = createRequire(import.meta.url);

export const WORD_SOURCES = ["compromise", "english-verbs-irregular", "english-verbs-gerunds"];

/** The text of a module. Lists are single strings, which cost nothing until they are split. */
export function wordLists() {
  const { one, two } = nlp.model();
  const tagged = (tags, switches) =>
    Object.keys(one.lexicon)
      .filter((word) => /^[a-z]+$/.test(word))
      .filter((word) =>
        two.switches[word]
          ? switches.test(two.switches[word])
          : tags.test(String(one.lexicon[word])),
      )
      .sort();
  const irregular = require("english-verbs-irregular/dist/verbs.json");
  const gerunds = require("english-verbs-gerunds/dist/gerunds.json");
  const lists = {
    ADJECTIVES: tagged(/^(Adjective|Comparative|Superlative)$/, /Adj/).filter(
      // "Nuts" is a plural far more often.
      (word) => !/[^su]s$/.test(word),
    ),
    VERBS: tagged(/^Infinitive$/, /^(Noun\|Verb|Actor\|Verb|Adj\|Present|Person\|Verb)$/),
    // A word whose past is not made with "ed", such as "drink", is taken to be mainly a verb.
    NOUNS_AND_VERBS: [
      ...tagged(/^$/, /\|Verb$/),
      ...Object.keys(gerunds).filter((word) => one.lexicon[word] !== "Infinitive"),
    ].filter((word) => (irregular[word]?.[0][0] ?? "ed").endsWith("ed")),
    NAMES: tagged(
      /^(MaleName|FemaleName|FirstName|Person|City|Country)$/,
      /^Person\|(Verb|Place)$/,
    ),
    FEMALE_NAMES: tagged(/^FemaleName$/, /^$/),
    MALE_NAMES: tagged(/^MaleName$/, /^$/),
    PERSON_NOUNS: tagged(/^Actor$/, /^Actor/),
    NOUNS_IN_IE: tagged(/^(Singular|Noun|Actor)$/, /^(Noun|Actor)/).filter((word) =>
      word.endsWith("ie"),
    ),
    IRREGULAR_PASTS: Object.entries(irregular).map(([verb, [forms]]) => [verb, ...forms].join()),
    IRREGULAR_GERUNDS: Object.entries(gerunds).map((pair) => pair.join()),
  };
  const lines = Object.entries(lists).map(
    ([name, words]) => `export const ${name}: string = ${JSON.stringify(words.join(" "))};\n`,
  );
  return `/*! Words from the packages ${WORD_SOURCES.join(", ")}. See dist/bin/LICENSES.txt. */\n${lines.join("")}`;
}
