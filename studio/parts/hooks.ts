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

/** Keeps a box scrolled to its end as `latest` changes. */
export function useEnd(box: RefObject<Element | null>, latest: unknown): void {
  useLayoutEffect(() => void (box.current!.scrollTop = box.current!.scrollHeight), [latest]);
}
