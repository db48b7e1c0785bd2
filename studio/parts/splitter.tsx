import type { Signal } from "@preact/signals";
import type { JSX } from "preact";

interface Props {
  /** How far along its parent it lies, in percent. */
  readonly at: Signal<number>;
  readonly least: number;
  readonly most: number;
  readonly isHorizontal?: boolean;
}

export function Splitter({ at, least, most, isHorizontal = false }: Props): JSX.Element {
  const moveTo = (percent: number): void =>
    void (at.value = Math.min(most, Math.max(least, percent)));
  const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void => {
    const bar = currentTarget as HTMLElement;
    const { left, top, width, height } = bar.parentElement!.getBoundingClientRect();
    if (bar.hasPointerCapture(pointerId))
      moveTo(100 * (isHorizontal ? (clientY - top) / height : (clientX - left) / width));
  };
  return (
    <div
      class="splitter"
      role="separator"
      tabIndex={0}
      aria-label="Size of the panes"
      aria-orientation={isHorizontal ? "horizontal" : "vertical"}
      aria-valuenow={Math.round(at.value)}
      onPointerDown={(event) => (
        event.preventDefault(),
        event.currentTarget.setPointerCapture(event.pointerId)
      )}
      onPointerMove={drag}
      onKeyDown={({ key }) =>
        moveTo(at.value + (/Right|Down/.test(key) ? 2 : /Left|Up/.test(key) ? -2 : 0))
      }
    />
  );
}
