import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import { memoryFiles, type Place } from "conatus";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Texts } from "../program.js";
import { problems } from "../state/problems.js";
import { currentFile, edit, isStore, program } from "../state/project.js";
import { isOutdated, started, status, view } from "../state/run.js";
import { breakpointsIn } from "./breakpoints.js";
import { highlighting, languageFor } from "./languages.js";
import { marks, rangeOf, setPlace } from "./marks.js";

/** In pixels: how much is kept in sight around the marked line. */
const MARGIN = 120;

const revealed = signal<Place | undefined>(undefined);

/** Shows a place in the source, if its file is one of the program's. */
export function reveal(place: Place): void {
  revealed.value = { ...place };
}

export function Editor(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const editor = new EditorView({ parent: parent.current! });
    const ends = [showFile, showProblems, showPlace, showRevealed].map((keep) => keep(editor));
    return () => (ends.forEach((end) => end()), editor.destroy());
  }, []);
  return <div class="editor" ref={parent} />;
}

/** What a run calls a file. */
function runName(file: string): string {
  return memoryFiles({ [file]: "" }).read(file)!.name;
}

function fileOf(place: Place | undefined): string | undefined {
  return (
    place &&
    Object.keys(program.peek()?.texts ?? {}).find(
      (name) => (isStore.peek() ? name : runName(name)) === place.file,
    )
  );
}

/**
 * Dictation and text expanders insert several lines at once. CodeMirror would read them back from the page, and in
 * a file that is scrolled it then loses a line break elsewhere.
 */
const insertingLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, editor) {
    if (inputType !== "insertText" || !data?.includes("\n") || editor.state.readOnly) return false;
    // The editor may not yet have heard of a selection that a script has made.
    if (getSelection()?.isCollapsed !== editor.state.selection.main.empty) return false;
    editor.dispatch(editor.state.replaceSelection(data), {
      scrollIntoView: true,
      userEvent: "input",
    });
    return true;
  },
});

function extensionsFor(name: string): Extension {
  const listener = EditorView.updateListener.of(({ docChanged, state }) => {
    if (docChanged) edit(name, state.doc.toString());
  });
  return [
    breakpointsIn(runName(name)),
    marks,
    history(),
    bracketMatching(),
    indentOnInput(),
    highlighting,
    languageFor(name),
    listener,
    insertingLines,
    placeholder(name === "" ? "Add a file to begin." : "Write a program here."),
    keymap.of([
      ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
      ...historyKeymap,
      ...searchKeymap,
    ]),
    EditorState.readOnly.of(isStore.peek() || name === ""),
    EditorView.contentAttributes.of({ "aria-label": `Source of ${name}`, tabindex: "0" }),
  ];
}

/** A file that has the text of one that has gone is that one, renamed. */
function stateFor(name: string, texts: Texts, states: Map<string, EditorState>): EditorState {
  const [doc, extensions] = [texts[name] ?? "", extensionsFor(name)];
  for (const [former, state] of states)
    if (!Object.hasOwn(texts, former) && state.doc.toString() === doc) {
      states.delete(former);
      return state.update({ effects: StateEffect.reconfigure.of(extensions) }).state;
    }
  return EditorState.create({ doc, extensions });
}

/** Each file keeps its own cursor and undo history. */
function showFile(editor: EditorView): () => void {
  const states = new Map<string, EditorState>();
  let [shownId, shown] = ["", ""];
  return effect(() => {
    const [{ id = "", texts = {} } = {}, name] = [program.value, currentFile.value];
    const text = texts[name] ?? "";
    if (id !== shownId) states.clear();
    else if (name !== shown) states.set(shown, editor.state);
    if (id !== shownId || name !== shown)
      editor.setState(states.get(name) ?? stateFor(name, texts, states));
    [shownId, shown] = [id, name];
    const before = editor.state.doc.toString();
    if (before === text) return;
    // Only what differs is replaced, so that the cursor stays.
    let [from, kept] = [0, 0];
    while (from < text.length && before[from] === text[from]) from++;
    while (
      kept < Math.min(before.length, text.length) - from &&
      before.at(-1 - kept) === text.at(-1 - kept)
    )
      kept++;
    editor.dispatch({
      changes: { from, to: before.length - kept, insert: text.slice(from, text.length - kept) },
      annotations: Transaction.remote.of(true),
    });
  });
}

function showProblems(editor: EditorView): () => void {
  return effect(() => {
    const name = currentFile.value;
    const diagnostics = problems.value.flatMap(({ severity, message, fix, place }) =>
      place && fileOf(place) === name
        ? {
            severity,
            message: fix ? `${message}\n${fix}` : message,
            ...rangeOf(editor.state.doc, place),
          }
        : [],
    );
    queueMicrotask(() => editor.dispatch(setDiagnostics(editor.state, diagnostics)));
  });
}

function showPlace(editor: EditorView): () => void {
  let followed = "";
  return effect(() => {
    const { place, step } = view.value ?? {};
    const file = fileOf(place);
    const isNew = followed !== (followed = `${step} ${status.value}`);
    // The editor follows a run that has halted, but not while agents take turns, at a restart, or once the user has typed.
    const hasHalted = status.value === "paused" || status.value === "breakpoint";
    const hasMoved = step !== 0 || status.value === "breakpoint";
    if (isNew && file && hasHalted && hasMoved && !isOutdated.peek()) currentFile.value = file;
    const isShown =
      place &&
      file === currentFile.value &&
      started.value?.texts[file] === program.value?.texts[file];
    queueMicrotask(() => {
      editor.dispatch({ effects: setPlace.of(isShown ? place : undefined) });
      if (isShown && isNew && step !== 0) scrollTo(editor, rangeOf(editor.state.doc, place).from);
    });
  });
}

/** The editor's own `scrollIntoView` would move the whole page too. */
function scrollTo(editor: EditorView, position: number): void {
  const { scrollDOM: box } = editor;
  const { top, bottom } = editor.lineBlockAt(position);
  const margin = Math.min(MARGIN, box.clientHeight / 3);
  box.scrollTop = Math.min(
    top - margin,
    Math.max(box.scrollTop, bottom + margin - box.clientHeight),
  );
}

function showRevealed(editor: EditorView): () => void {
  return effect(() => {
    const place = revealed.value;
    const file = fileOf(place);
    if (!place || !file) return;
    currentFile.value = file;
    queueMicrotask(() => {
      const { from } = rangeOf(editor.state.doc, place);
      editor.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: "center" }),
      });
      editor.focus();
    });
  });
}
