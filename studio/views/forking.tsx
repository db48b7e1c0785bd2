/* The ways to start a second run: a fork of this one, or the same program with another seed or search. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { baseName, figure, IconButton } from "../parts/controls.js";
import { isModule } from "../program.js";
import type { Shown } from "../protocol.js";
import { program } from "../state/project.js";
import {
  compareWith,
  compareWithEdits,
  editedFiles,
  fork,
  keep,
  language,
  refusal,
  started,
} from "../state/run.js";

const EXAMPLES = {
  agentspeak: "at(hall)",
  lisp: "(is_at AG home)",
  snepslog: "On(A, B)",
  english: "A is clear.",
  pddl: "on(a, b)",
};

export function Forking({ view }: { readonly view: Shown }): JSX.Element {
  return (
    <div class="forking scroller">
      <IconButton icon="close" label="Close" onClick={() => keep("own")} />
      <Fork view={view} />
      {started.value!.recording === undefined && <Variant />}
    </div>
  );
}

function Fork({ view: { step, agent, beliefs } }: { readonly view: Shown }): JSX.Element {
  const [dropped, added] = [useSignal(""), useSignal("")];
  const edited = editedFiles.value.map(baseName);
  const canTakeOn = editedFiles.value.every(
    (name) => /\.asl$/i.test(name) && Object.hasOwn(program.value!.texts, name),
  );
  const hasModules = Object.keys(started.value!.texts).some(isModule);
  const submit = (event: Event): void => {
    event.preventDefault();
    const [forget, believe] = [dropped, added].map(({ value }) =>
      [value.trim()].filter(Boolean),
    ) as [string[], string[]];
    const changes = [
      ...forget.map((each) => `without ${each}`),
      ...believe.map((each) => `with ${each}`),
      ...edited.map((each) => `with ${each} edited`),
    ];
    // Before the first step, an edit to an initial belief or goal must count too.
    if (step === 0 && forget.length + believe.length === 0 && edited.length > 0)
      return compareWithEdits();
    fork(
      { agent, forget, believe },
      `From step ${figure(step)}, ${changes.join(", ") || "unchanged"}`,
    );
  };
  return (
    <form onSubmit={submit} aria-labelledby="fork-title">
      <h2 id="fork-title">Go on differently from step {figure(step)}</h2>
      <label>
        <span>Drop a belief of {agent}</span>
        <input
          list="held"
          autocomplete="off"
          spellcheck={false}
          value={dropped}
          onInput={({ currentTarget }) => (dropped.value = currentTarget.value)}
        />
      </label>
      <datalist id="held">
        {beliefs.rows.map(
          ({ text, support, change }) =>
            change !== "removed" && support !== "derived" && <option value={text} />,
        )}
      </datalist>
      <label>
        <span>Add a belief</span>
        <input
          placeholder={EXAMPLES[language.value]}
          autocomplete="off"
          spellcheck={false}
          value={added}
          onInput={({ currentTarget }) => (added.value = currentTarget.value)}
        />
      </label>
      <p class="muted">
        {edited.length === 0
          ? "To change a plan or an operator, edit its source now."
          : canTakeOn
            ? `The agents take on the plans and rules of ${edited.join(", ")}, as edited. Plans under way finish as they were, and edits to initial beliefs and goals count only from the start.`
            : "Only edits within an .asl file can be taken on in the middle of a run."}
        {hasModules &&
          " The fork gets its own environment, which first repeats the actions so far."}
      </p>
      {refusal.value && (
        <p class="refusal" role="alert">
          {refusal.value}
        </p>
      )}
      <p class="choices">
        {canTakeOn && <button class="primary">Fork</button>}
        {edited.length > 0 && (
          <button type="button" onClick={compareWithEdits}>
            Compare the edits from the start
          </button>
        )}
      </p>
    </form>
  );
}

function Variant(): JSX.Element {
  const { seed: ownSeed = 1, search: ownSearch = "beam" } = started.value!.options ?? {};
  const [seed, search] = [useSignal(ownSeed), useSignal(ownSearch)];
  const submit = (event: Event): void => {
    event.preventDefault();
    const titleOf = (seed: number, search: string): string => `Seed ${seed}, ${search} search`;
    compareWith(
      { seed: seed.value, search: search.value },
      { ownTitle: titleOf(ownSeed, ownSearch), otherTitle: titleOf(seed.value, search.value) },
    );
  };
  return (
    <form onSubmit={submit} aria-labelledby="variant-title">
      <h2 id="variant-title">Run it again with a different seed or search</h2>
      <label>
        <span>Other seed</span>
        <input
          type="number"
          min={0}
          max={2 ** 32 - 1}
          required
          defaultValue={ownSeed}
          onInput={({ currentTarget }) => (seed.value = currentTarget.valueAsNumber)}
        />
      </label>
      <label>
        <span>Other search</span>
        <select
          value={search.value}
          onChange={({ currentTarget }) => (search.value = currentTarget.value as typeof ownSearch)}
        >
          <option>beam</option>
          <option>deep</option>
        </select>
      </label>
      <p class="choices">
        <button class="primary">Compare</button>
      </p>
    </form>
  );
}
