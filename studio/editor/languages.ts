import {
  HighlightStyle,
  indentNodeProp,
  LRLanguage,
  StreamLanguage,
  syntaxHighlighting,
  type TreeIndentContext,
} from "@codemirror/language";
import { commonLisp } from "@codemirror/legacy-modes/mode/commonlisp";
import { typescript } from "@codemirror/legacy-modes/mode/javascript";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { styleTags, tags } from "@lezer/highlight";
import { languageOf } from "conatus";
import { agentSpeakParser } from "conatus/syntax";
import { isModule } from "../program.js";

/** A step lines up with the first of its body, wherever the writer has put that. */
function stepIndent(context: TreeIndentContext): number {
  const { node, pos, baseIndent, unit, textAfter } = context;
  const isAfterLabel = node.name === "Plan" && (node.getChild("Trigger")?.from ?? pos) >= pos;
  if (isAfterLabel || /^\s*\}/.test(textAfter)) return baseIndent;
  const body = node.getChild("Body");
  return body && body.from < pos ? context.column(body.from) : baseIndent + unit;
}

const agentSpeak = LRLanguage.define({
  parser: agentSpeakParser.configure({
    props: [
      indentNodeProp.add({ "Plan Block Belief": stepIndent }),
      styleTags({
        "LineComment BlockComment": tags.comment,
        Variable: tags.special(tags.variableName),
        Number: tags.number,
        String: tags.string,
        "if elif else for while not div mod Begin Directive/Literal/Atom": tags.keyword,
        "Trigger/Literal/Atom InitialGoal/Literal/Atom Prefixed/Literal/Atom": tags.definition(
          tags.variableName,
        ),
        "Label Label/Atom": tags.meta,
        '"<-" ":-" "!" "!!" "?" "+" "-" "^" "~" "&" "|" "=" "==" "<" ">" "<=" ">="': tags.operator,
      }),
    ],
  }),
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
});

type Rule = readonly [RegExp, string | null];

function byRules(comment: string, ...rules: Rule[]): Extension {
  const all: Rule[] = [
    [new RegExp(`${comment}.*`), "comment"],
    [/"(?:[^"\\]|\\.)*"/, "string"],
    ...rules,
    [/\d+(?:\.\d+)?\b/, "number"],
    [/[\w-]+/, null],
  ];
  const tokenTable = { variable: tags.special(tags.variableName) };
  const mode = simpleMode({ start: all.map(([regex, token]) => ({ regex, token })) });
  return StreamLanguage.define({
    ...mode,
    tokenTable,
    languageData: { commentTokens: { line: comment } },
  });
}

const lisp = StreamLanguage.define({
  ...commonLisp,
  token(stream, state) {
    if (stream.match(/^\?[^\s()]+/, false))
      return (commonLisp.token(stream, state), "variableName.special");
    return stream.match(/^:[\w-]+/, false)
      ? (commonLisp.token(stream, state), "meta")
      : commonLisp.token(stream, state);
  },
});
// The mode has a token that CodeMirror would otherwise warn of.
const modules = StreamLanguage.define({
  ...typescript,
  tokenTable: { property: tags.propertyName },
});
const project = byRules("//", [
  /(?:MAS|infrastructure|environment|agents|aslSourcePath|classpath|directives)\b/,
  "keyword",
]);
const jacamoProject = byRules("//", [
  /(?:mas|uses|agent|workspace|artifact|organisation)\b(?![.(])|[a-z][\w-]*(?=:(?!:))/,
  "keyword",
]);
const snepslog = byRules(
  ";",
  [
    /(?:all|nexists|exists|andor|thresh|and|or|xor|nand|nor|iff|set-\w+(?:-\w+)*|define-\w+|perform|ask\w*|list-\w+|clear\w*)(?![\w-])/,
    "keyword",
  ],
  [/\?[\w-]+/, "variable"],
  [/[\w-]+(?=\()/, "def"],
  [/<=>|[&v]?=>|[~!?¬∧∨→⇒↔⇔∀∃]/, "operator"],
);
const pddl = byRules(
  ";",
  [
    /(?:define|domain|problem|and|or|not|imply|exists|forall|when|either|increase)(?![\w-])/i,
    "keyword",
  ],
  [/:[\w-]+/, "meta"],
  [/\?[\w-]+/, "variable"],
);
const english = byRules(
  "#",
  [/:\w+.*/, "meta"],
  [
    /(?:if|then|before|after|whenever|when|and|or|not|must|is|are|why|what|where|which|who)\b/i,
    "keyword",
  ],
  [/\?/, "operator"],
);

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "token-comment" },
    { tag: tags.keyword, class: "token-keyword" },
    { tag: tags.operator, class: "token-operator" },
    { tag: tags.string, class: "token-string" },
    { tag: [tags.number, tags.atom], class: "token-number" },
    { tag: [tags.meta, tags.typeName], class: "token-label" },
    { tag: tags.special(tags.variableName), class: "token-variable" },
    { tag: tags.definition(tags.variableName), class: "token-name" },
  ]),
);

export function languageFor(name: string): Extension {
  const language = languageOf(name);
  if (!language) return isModule(name) ? modules : [];
  if (/\.mas2j$/i.test(name)) return project;
  if (/\.jcm$/i.test(name)) return jacamoProject;
  return {
    agentspeak: agentSpeak,
    lisp,
    pddl,
    snepslog,
    english: [english, EditorView.lineWrapping],
  }[language];
}
