/* The report: one page with no script, in which every value is written as text. */
import type { Row } from "./design.js";
import { figure, type Group, type Summary, tableOf } from "./summary.js";

class Markup {
  constructor(readonly text: string) {}
}

type Part = string | number | Markup | readonly Part[];

function markup(pieces: TemplateStringsArray, ...parts: Part[]): Markup {
  const written = (part: Part): string => {
    if (part instanceof Markup) return part.text;
    if (typeof part === "object") return part.map(written).join("");
    return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  };
  return new Markup(String.raw({ raw: pieces }, ...parts.map(written)));
}

const STYLE = new Markup(`
:root { color-scheme: light dark; --accent: #2f6fd0; --bad: #c4462d; --line: #8884 }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin-top: 3rem; border-bottom: 1px solid var(--line) }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .8rem; text-align: right; border-bottom: 1px solid var(--line) }
details td { text-align: left; white-space: pre-line }
figure { margin: 1.5rem 0 } figcaption { font-weight: 600 }
svg { width: 100%; font-size: 12px; fill: currentColor }
.tick { stroke: var(--line) } .interval { stroke: currentColor; stroke-width: 2 }
circle { fill: none; stroke: var(--bad) } circle.finished { fill: var(--accent); stroke: none; opacity: .4 }`);

const [WIDTH, LEFT, RIGHT, LANE] = [900, 300, 880, 36];
const MOST_POINTS = 500;
const MOST_LISTED = 200;

export function pageOf(summaries: readonly Summary[]): string {
  return markup`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Conatus experiment</title><style>${STYLE}</style>
<h1>Results</h1>
<p>Statistics are of the runs that finished. A plot shows each of those as a dot, any other run as a ring, and the mean with its 95% interval.</p>
${summaries.map(section)}
</html>
`.text;
}

function section(summary: Summary): Markup {
  const troubled = summary.groups.flatMap(({ rows }) =>
    rows.filter(({ status, warnings }) => status !== "finished" || warnings.length > 0),
  );
  const listed = troubled
    .slice(0, MOST_LISTED)
    .map((row) => [
      labelOf(row),
      String(row.seed),
      row.status,
      row.message ?? "",
      row.warnings.join("\n"),
    ]);
  const rest = troubled.length > MOST_LISTED ? markup`<p>The others are in runs.csv.</p>` : "";
  const details = markup`<details open><summary>Runs that did not finish, or gave warnings: ${troubled.length}</summary>${table([["setting", "seed", "status", "cause", "warnings"], ...listed])}${rest}</details>`;
  return markup`<h2>${summary.name}</h2>${table(tableOf(summary))}${summary.measures.map((name) => plot(name, summary.groups))}${troubled.length > 0 ? details : ""}`;
}

function table([heading, ...lines]: readonly (readonly string[])[]): Markup {
  const rows = lines.map(
    (cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`,
  );
  return markup`<table><tr>${heading!.map((cell) => markup`<th>${cell}</th>`)}</tr>\n${rows}</table>`;
}

function labelOf({ setting }: Pick<Row, "setting">): string {
  return (
    Object.entries(setting)
      .map(([name, value]) => `${name} ${value}`)
      .join(", ") || "all runs"
  );
}

function plot(measure: string, groups: readonly Group[]): Part {
  const values = groups.flatMap(({ rows }) => rows.flatMap((row) => row.values[measure] ?? []));
  if (values.length === 0) return "";
  const ticks = ticksFor(
    values.reduce((a, b) => Math.min(a, b), 0),
    values.reduce((a, b) => Math.max(a, b), 0),
  );
  const x = (value: number): string =>
    (
      LEFT +
      Math.min(1, Math.max(0, (value - ticks[0]!) / (ticks.at(-1)! - ticks[0]!))) * (RIGHT - LEFT)
    ).toFixed(1);
  const bottom = groups.length * LANE;
  const lanes = groups.map((group, at) => {
    const y = (at + 0.5) * LANE;
    // Spread by the golden ratio, so that equal values do not hide each other.
    const points = group.rows
      .slice(0, MOST_POINTS)
      .flatMap(({ status, values: { [measure]: value } }, place) =>
        typeof value === "number"
          ? markup`<circle class="${status}" r="3" cx="${x(value)}" cy="${(y + (((place * 0.618) % 1) - 0.5) * LANE * 0.6).toFixed(1)}"/>`
          : [],
      );
    const { mean, margin } = group.measures.get(measure) ?? {};
    const centre =
      mean === undefined
        ? ""
        : markup`<path class="interval" d="M${x(mean - (margin ?? 0))} ${y}H${x(mean + (margin ?? 0))}M${x(mean)} ${y - 12}v24"/>`;
    return markup`<text x="${LEFT - 12}" y="${y + 4}" text-anchor="end">${labelOf(group)}</text>${points}${centre}`;
  });
  const axis = ticks.map(
    (tick) =>
      markup`<path class="tick" d="M${x(tick)} 0V${bottom}"/><text x="${x(tick)}" y="${bottom + 16}" text-anchor="middle">${figure(tick)}</text>`,
  );
  return markup`<figure><figcaption>${measure}</figcaption><svg role="img" aria-label="${measure} by setting" viewBox="0 0 ${WIDTH} ${bottom + 24}">${axis}${lanes}</svg></figure>\n`;
}

function ticksFor(low: number, high: number): number[] {
  const rough = (high - low || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((times) => times * power).find((each) => each >= rough)!;
  const first = Math.floor(low / step);
  return Array.from(
    { length: Math.max(2, Math.ceil(high / step) - first + 1) },
    (_, at) => (first + at) * step,
  );
}
