/* `--watch`: a run's pictures in the terminal, as it goes. */
import { MILLISECOND } from "../../../kernel/clock.js";
import type { Picture } from "../../../kernel/picture.js";
import type { Source } from "../../../kernel/source.js";
import type { Run } from "../../../library/runs/run.js";
import { type Ending, stopOf, type StopOptions } from "../../../library/runs/settings.js";
import { exhibitsOf, type Warn, warningOnce } from "../../../pictures/gallery.js";
import { Pace, WORLD_STEP } from "../../../pictures/pace.js";
import { sketchOf } from "../../../pictures/sketches/sketch.js";
import type { Terminal } from "../terminal.js";
import { Footer } from "./footer.js";
import { Glyphs } from "./glyphs.js";
import { textOf } from "./text-picture.js";

/** In milliseconds: the least time between frames on a screen. */
const FRAME = 40;
/** Drawing takes no more than one part in so many of a run's time. */
const DRAWING_SHARE = 4;
/** The room for pictures in a pipe or a file, and the part of a screen's rows that they may take. */
const PIPE = { columns: 200, rows: 102 };
const SCREEN_SHARE = 0.8;

/** Loads the sources and takes the run to its end, as it would go unwatched. */
export async function watch(
  run: Run,
  sources: readonly Source[],
  options: StopOptions & { readonly fast?: boolean | undefined },
  terminal: Terminal,
): Promise<Ending> {
  const watcher = new Watcher(run, terminal, options.fast ?? false);
  let ending: Ending | undefined;
  try {
    await run.load(sources, () => (watcher.loading(), true));
    watcher.begin();
    run.pausesWhileIdle = () => (watcher.keepPace(), false);
    while (!ending) ending = await run.advance(stopOf(options), () => (watcher.stepped(), false));
  } finally {
    watcher.end();
  }
  watcher.warnIfUnseen();
  return ending;
}

/**
 * On a terminal with colour, the pictures stay beneath the program's output. Elsewhere, each is printed when it has
 * changed, which in a pipe is the same on every run. A run is slowed only for a terminal, and only in real time.
 */
class Watcher {
  private readonly pace: Pace;
  private readonly glyphs = new Glyphs();
  private readonly warn: Warn;
  private readonly footer: Footer | undefined;
  private readonly timer: NodeJS.Timeout | undefined;
  private printed = "";
  private steps = 0;
  private hasDrawn = false;
  /** In real time: when the present beat began, and the earliest for the next frame. */
  private beatStart = performance.now();
  private nextFrame = 0;
  private drawnAt = "";

  constructor(
    private readonly run: Run,
    private readonly terminal: Terminal,
    private readonly isFast: boolean,
  ) {
    this.pace = new Pace(run.society, run.language.steps.kind === "rounds");
    this.warn = warningOnce((warning) => terminal.report(warning));
    if (!terminal.colors.isColorSupported) return;
    this.footer = new Footer(terminal);
    // A run that waits takes no steps, but its environment may change.
    this.timer = setInterval(() => this.offerFrame(), FRAME).unref();
  }

  /** To be called before each step that a world takes as it loads. */
  loading(): void {
    this.endBeat(WORLD_STEP);
    this.steps++;
  }

  begin(): void {
    const { run } = this;
    // A world begins when its agent is first asked for.
    if (run.language.steps.kind === "rounds" && !run.hasExited) run.language.agent();
    this.pace.resume();
    this.draw();
    this.beatStart = performance.now();
  }

  stepped(): void {
    this.steps++;
    this.keepPace();
  }

  keepPace(): void {
    if (this.pace.stepped()) this.endBeat(this.pace.endBeat());
  }

  /** Draws the last picture, which stays. */
  end(): void {
    clearInterval(this.timer);
    this.draw();
    this.footer?.release();
  }

  warnIfUnseen(): void {
    if (!this.hasDrawn)
      this.terminal.report({
        severity: "warning",
        message: "--watch found nothing to draw",
        fix: "Give the environment a grid or a picture method.",
      });
  }

  private endBeat(lasts: number): void {
    if (!this.terminal.isInteractive) return this.draw();
    const delay = this.isFast || !this.hasDrawn ? 0 : this.beatStart + lasts - performance.now();
    if (delay > 0) {
      this.footer?.refresh();
      // A world takes its steps within one call of its Lisp, so there is no awaiting here.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    }
    this.beatStart = performance.now();
    this.offerFrame();
  }

  private offerFrame(): void {
    const { cycles, clock, outside } = this.run.society;
    const [start, moment] = [
      performance.now(),
      `${cycles} ${clock.microseconds} ${outside.turns} ${process.stdout.columns}`,
    ];
    if (start < this.nextFrame || moment === this.drawnAt) return this.footer?.refresh();
    this.drawnAt = moment;
    this.draw();
    this.nextFrame = start + Math.max(FRAME / 2, DRAWING_SHARE * (performance.now() - start));
  }

  /** A run that has none is shown by a sketch of what its first agent believes. */
  private pictures(): Picture[] {
    const { society } = this.run;
    const pictures = exhibitsOf(society, this.warn).map(({ picture }) => picture);
    const [first] = society.agents.values();
    const sketch = pictures.length === 0 && first && sketchOf(first);
    return sketch ? [sketch] : pictures;
  }

  private draw(): void {
    const { terminal, footer, glyphs, run } = this;
    const pictures = this.pictures();
    if (pictures.length === 0) return;
    this.hasDrawn = true;
    const { columns, rows } = terminal.isInteractive
      ? {
          columns: (process.stdout.columns || 80) - 1,
          rows: Math.floor(SCREEN_SHARE * (process.stdout.rows || 24)) - 1,
        }
      : PIPE;
    const lines: string[] = [];
    pictures.forEach((picture, at) => {
      const share = Math.floor((rows - lines.length) / (pictures.length - at)) - Math.sign(at);
      if (share > 0)
        lines.push(
          ...(at > 0 ? [""] : []),
          ...textOf(picture, { columns, rows: share, hasCodes: footer !== undefined, glyphs }),
        );
    });
    const heading = `-- step ${this.steps}, ${Math.round(run.society.clock.microseconds / MILLISECOND)} ms`;
    if (footer) return footer.show([terminal.colors.dim(heading), ...lines]);
    const text = lines.join("\n");
    if (text !== this.printed) terminal.line(`${heading}\n${text}`);
    this.printed = text;
  }
}
