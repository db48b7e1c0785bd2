import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { rove } from "./roving.js";

interface Props {
  readonly label: string;
  readonly tabs: readonly {
    readonly key: string;
    readonly label: string;
    readonly isMarked?: boolean;
  }[];
  readonly chosen: string | undefined;
  readonly choose: (key: string) => void;
}

export function Tabs({ label, tabs, chosen, choose }: Props): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useEffect(
    () =>
      void list
        .current!.querySelector("[aria-selected=true]")
        ?.scrollIntoView({ block: "nearest" }),
    [chosen],
  );
  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={label}
      ref={list}
      onKeyDown={(event) => rove(event)?.click()}
    >
      {tabs.map(({ key, label, isMarked }) => (
        <button
          key={key}
          role="tab"
          title={key === label ? undefined : key}
          data-item
          class={isMarked ? "marked" : ""}
          aria-selected={key === chosen}
          tabIndex={key === chosen ? 0 : -1}
          onClick={() => choose(key)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
