import { check, memoryFiles, placeBreakpoints, placeOf } from "conatus";
import type { Inquiry, Problem } from "../protocol.js";

onmessage = ({ data: { paths, texts, breakpoints } }: MessageEvent<Inquiry>): void => {
  const files = memoryFiles(texts);
  if (breakpoints) return postMessage(placeBreakpoints(breakpoints, paths, files));
  postMessage(
    check(paths, files).map(({ severity, message, fix, span }): Problem => ({
      severity,
      message,
      fix,
      place: span && placeOf(span),
    })),
  );
};
