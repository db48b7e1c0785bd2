import { check, memoryFiles, placeBreakpoints, placeOf, type Source } from "conatus";
import type { Inquiry, Problem } from "../protocol.js";
import { compile, modulesIn } from "./compiling.js";

onmessage = async ({
  data: { paths, texts, breakpoints },
}: MessageEvent<Inquiry>): Promise<void> => {
  const files = memoryFiles(texts);
  if (breakpoints) return postMessage(placeBreakpoints(breakpoints, paths, files));
  postMessage([
    ...(await Promise.all(modulesIn(texts, files).map(syntaxErrorsIn))).flat(),
    ...check(paths, files).map(({ severity, message, fix, span }): Problem => ({
      severity,
      message,
      fix,
      place: span && placeOf(span),
    })),
  ]);
};

async function syntaxErrorsIn(source: Source): Promise<Problem[]> {
  try {
    await compile(source);
    return [];
  } catch (error) {
    const { message, pos: start = 0 } = error as Error & { pos?: number };
    const place = placeOf({ source, start, end: Math.min(start + 1, source.text.length) });
    return [
      { severity: "error", message: message.replace(/ \(\d+:\d+\)$/, ""), fix: undefined, place },
    ];
  }
}
