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
  // `scrollIntoView` would move the whole page too.
  useEffect(() => {
    const tab = list.current!.querySelector("[aria-selected=true]")?.getBoundingClientRect();
    const box = list.current!.getBoundingClientRect();
    if (tab)
      list.current!.scrollBy(
        Math.min(tab.left - box.left, Math.max(0, tab.right - box.right)),
        Math.min(tab.top - box.top, Math.max(0, tab.bottom - box.bottom)),
      );
  }, [chosen]);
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
