import { check, memoryFiles, placeOf } from "conatus";
import type { Program } from "../program.js";
import type { Problem } from "../protocol.js";

onmessage = ({ data: { paths, texts } }: MessageEvent<Program>): void =>
  postMessage(
    check(paths, memoryFiles(texts)).map(({ severity, message, fix, span }): Problem => ({
      severity,
      message,
      fix,
      place: span && placeOf(span),
    })),
  );
