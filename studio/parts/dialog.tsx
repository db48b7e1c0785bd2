/* A question that must be answered before anything else is done. */
import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Question {
  readonly title: string;
  readonly text?: string | undefined;
  /** The words on the button that goes ahead. */
  readonly action: string;
  /** For a question that is answered by a line of text. */
  readonly field?: {
    readonly label: string;
    readonly value: string;
    readonly isReadOnly?: boolean;
    readonly faultOf?: (answer: string) => string | undefined;
  };
  readonly onAnswer?: (answer: string) => void;
}

const question = signal<Question | undefined>(undefined);

export function ask(given: Question): void {
  question.value = given;
}

export function withdrawQuestion(): void {
  question.value = undefined;
}

export function Dialog(): JSX.Element | undefined {
  return question.value && <OpenDialog {...question.value} key={question.value} />;
}

function OpenDialog({ title, text, action, field, onAnswer }: Question): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const fault = useSignal<string | undefined>(undefined);
  useLayoutEffect(() => {
    dialog.current!.showModal();
    // Typing replaces the last part of a path, and a link is selected whole.
    const { value = "", isReadOnly } = field ?? {};
    input.current?.setSelectionRange(isReadOnly ? 0 : value.lastIndexOf("/") + 1, value.length);
  }, []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const answer = input.current?.value.trim() ?? "";
    if ((fault.value = field?.faultOf?.(answer))) return;
    dialog.current!.close();
    onAnswer?.(answer);
  };
  const forget = (): void => void (dialog.current?.open || (question.value = undefined));
  return (
    <dialog ref={dialog} aria-label={title} onClose={forget}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {text && <p>{text}</p>}
        {field && (
          <input
            ref={input}
            aria-label={field.label}
            defaultValue={field.value}
            readOnly={field.isReadOnly}
            required
            spellcheck={false}
            autocapitalize="off"
          />
        )}
        {fault.value && (
          <p class="fault" role="alert">
            {fault.value}
          </p>
        )}
        <footer>
          {onAnswer && (
            <button type="button" onClick={() => dialog.current!.close()}>
              Cancel
            </button>
          )}
          <button class="primary">{action}</button>
        </footer>
      </form>
    </dialog>
  );
}
