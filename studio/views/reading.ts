/*
 * Which of a run's lines are in the page. They follow the latest until the user scrolls away from the end. From then
 * on the worker is asked for a window of them that stays put, and the line at the top keeps its place.
 */
import type { Line } from "conatus";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hasLeftEnd, isAtEnd } from "../parts/hooks.js";
import { focus } from "../state/run.js";

/** In lines. A window moves by half its length, so that what was in view stays in it. */
const WINDOW = 600;

/** The number of the line at the top of the box, and how many pixels of it are above the edge. */
interface Bookmark {
  readonly number: number;
  readonly hidden: number;
}

export interface Reading {
  readonly lines: readonly Line[];
  readonly isFollowing: boolean;
  /** Each is undefined if there are no such lines. */
  readonly showEarlier: (() => void) | undefined;
  readonly showLater: (() => void) | undefined;
  readonly follow: () => void;
  readonly onScroll: () => void;
}

/** The box's children that are lines must have `data-number`. While it follows, it gets no more than `most` of them. */
export function useReading(
  box: RefObject<HTMLElement | null>,
  given: readonly Line[],
  most: number,
): Reading {
  const state = useRef({
    lines: given,
    end: 0,
    bookmark: undefined as Bookmark | undefined,
  }).current;
  const showFrom = (firstLine: number | undefined): void =>
    void (focus.value = {
      ...focus.peek(),
      firstLine,
      lineLimit: firstLine === undefined ? undefined : WINDOW,
    });
  const notePlace = (): void => {
    const element = box.current;
    if (!element) return;
    const isReading = state.bookmark
      ? !isAtEnd(element) || state.lines.length >= WINDOW
      : hasLeftEnd(element, state.end);
    state.bookmark = isReading ? bookmarkIn(element) : undefined;
  };
  const onScroll = (): void => {
    notePlace();
    if ((state.bookmark === undefined) === (focus.peek().firstLine === undefined)) return;
    showFrom(state.bookmark && Math.min(state.bookmark.number, given[0]?.number ?? 0));
  };

  // A scroll is only announced with the next frame, which may be after these lines have come.
  notePlace();
  // Lines that were asked for before the user began to read may already be past the bookmark.
  if (!state.bookmark) state.lines = given.slice(-most);
  else if ((given[0]?.number ?? 0) <= state.bookmark.number) state.lines = given;
  useLayoutEffect(() => {
    const [element, { bookmark }] = [box.current!, state];
    if (bookmark) returnTo(bookmark, element);
    else {
      element.scrollTop = element.scrollHeight;
      state.end = element.scrollTop;
    }
    onScroll();
  });

  const first = state.lines[0]?.number ?? 0;
  const { firstLine } = focus.value;
  const isForgotten = firstLine !== undefined && firstLine < first && first === given[0]?.number;
  const showEarlier = (): void => {
    state.bookmark = bookmarkIn(box.current!);
    showFrom(Math.max(0, first - WINDOW / 2));
  };
  return {
    lines: state.lines,
    isFollowing: firstLine === undefined,
    showEarlier: first > 0 && !isForgotten ? showEarlier : undefined,
    showLater:
      state.bookmark && state.lines.length >= WINDOW
        ? () => showFrom(first + WINDOW / 2)
        : undefined,
    follow() {
      [state.bookmark, state.end] = [undefined, 0];
      showFrom(undefined);
    },
    onScroll,
  };
}

function bookmarkIn(box: HTMLElement): Bookmark | undefined {
  const { scrollTop } = box;
  const top = [...box.querySelectorAll<HTMLElement>("[data-number]")].find(
    ({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > scrollTop,
  );
  return top && { number: Number(top.dataset.number), hidden: scrollTop - top.offsetTop };
}

function returnTo({ number, hidden }: Bookmark, box: HTMLElement): void {
  const line = box.querySelector<HTMLElement>(`[data-number="${number}"]`);
  // Setting it, even to what it is, would cut short a smooth scroll.
  if (line && Math.abs(line.offsetTop + hidden - box.scrollTop) >= 1)
    box.scrollTop = line.offsetTop + hidden;
}
