import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function useSize<Box extends Element>(): [RefObject<Box | null>, Size] {
  const box = useRef<Box>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry!.contentRect));
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
  return [box, size];
}

/** Keeps a box scrolled to its end as `latest` changes, unless the user has scrolled away from there. */
export function useEnd(box: RefObject<Element | null>, latest: unknown): void {
  const end = useRef(0);
  const isReading = box.current !== null && hasLeftEnd(box.current, end.current);
  useLayoutEffect(() => {
    if (isReading) return void (end.current = Infinity);
    box.current!.scrollTop = box.current!.scrollHeight;
    end.current = box.current!.scrollTop;
  }, [latest]);
}

export function isAtEnd({ scrollTop, scrollHeight, clientHeight }: Element): boolean {
  return scrollHeight - clientHeight - scrollTop < 1;
}

/** `end` is where the box was last put. One that is not at its end only because it has shrunk has not left it. */
export function hasLeftEnd(box: Element, end: number): boolean {
  return box.scrollTop < end && !isAtEnd(box);
}
