/* Where programs come from: the server's project, the examples, a link, or files from the user's disk. */
import { signal } from "@preact/signals";
import { isTable, languageOf, readRecording, Source, textsIn } from "conatus";
import type { Program } from "../program.js";
import { decodeLink, encodeLink } from "./link.js";
import { adopt, notice, original, program } from "./project.js";

export const BLANKS = new Map([
  ["agent.asl", "AgentSpeak agent"],
  ["world.lisp", "World"],
  ["knowledge.snepslog", "SNePSLOG"],
  ["lesson.english", "English"],
]);

export const examples = signal<readonly Pick<Program, "id" | "title" | "paths">[]>([]);
export const served = signal<Program | null>(null);
/** The example that the open program is, or began as. */
let example: string | undefined;
let version = 0;

export async function begin(): Promise<void> {
  [examples.value, served.value] = await Promise.all([
    fetched<Program[]>("examples/index.json"),
    fetched<Program | null>("project.json"),
  ]);
  addEventListener("hashchange", () => void reporting(openAddress));
  if (served.value) new EventSource("changes").onmessage = () => void reporting(reload);
  await reporting(openAddress);
  if (!original.value) await reporting(() => open(new URLSearchParams()));
}

export async function reporting(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notice.value = error instanceof Error ? error.message : String(error);
  }
}

/** Files of the user's: a program, or a recording. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const sources = await Promise.all(
    files.map(async (file) => new Source(file.name, await file.text())),
  );
  const names = sources.map(({ name }) => name).filter((name) => languageOf(name));
  const projects = names.filter((name) => /\.(mas2j|jcm)$/i.test(name));
  const paths = projects.length > 0 ? projects.slice(0, 1) : names;
  const title = paths.join(", ") || sources[0]!.name;
  const texts = Object.fromEntries(sources.map(({ name, text }) => [name, text]));
  take({
    id: `files:${title}`,
    title,
    paths,
    texts,
    recording: paths.length > 0 ? undefined : sources[0]!.text,
  });
  history.replaceState(null, "", `#${paths.length > 0 ? linkTo(program.value!) : ""}`);
}

export async function share(): Promise<void> {
  const current = program.value!;
  history.replaceState(null, "", `#${linkTo(current)}`);
  const lacks =
    !example && Object.keys(current.texts).some((name) => !languageOf(name) && !isTable(name));
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  notice.value = `The link is ${copied ? "copied" : "in the address bar"}.${lacks ? " It leaves out the TypeScript modules." : ""}`;
}

function linkTo(given: Program): string {
  return `program=${encodeURIComponent(encodeLink(given, example))}`;
}

function openAddress(): Promise<void> {
  notice.value = undefined;
  return open(new URLSearchParams(location.hash.slice(1)));
}

async function open(address: URLSearchParams): Promise<void> {
  const [code, name, blank] = ["program", "example", "new"].map((key) => address.get(key));
  if (code) {
    const { example: base, paths, texts, options } = decodeLink(code);
    const known = base === undefined ? undefined : await exampleNamed(base);
    take(
      {
        id: `link:${code}`,
        title: known ? `${known.title}, from a link` : "A shared program",
        paths,
        options,
        texts: { ...known?.texts, ...texts },
        modules: known?.modules,
      },
      base,
    );
  } else if (blank && BLANKS.has(blank))
    take({ id: `new:${blank}`, title: blank, paths: [blank], texts: { [blank]: "" } });
  else if (!name && served.value) take({ ...served.value, modules: `./project.js?${version}` });
  else take(await exampleNamed(name ?? examples.value[0]!.id), name ?? examples.value[0]!.id);
}

async function reload(): Promise<void> {
  version++;
  served.value = await fetched<Program>("project.json");
  if (original.value?.id === served.value.id) await open(new URLSearchParams());
}

async function exampleNamed(id: string): Promise<Program> {
  if (!examples.value.some((each) => each.id === id))
    throw new Error(`There is no example called ${id}.`);
  return { ...(await fetched<Program>(`examples/${id}.json`)), modules: `./examples/${id}.js` };
}

function take(given: Program, base?: string): void {
  const recording =
    given.recording === undefined
      ? undefined
      : readRecording({ name: given.title, text: given.recording });
  example = base;
  adopt(recording ? { ...given, paths: recording.header.paths, texts: textsIn(recording) } : given);
}

async function fetched<Data>(path: string): Promise<Data> {
  const response = await fetch(path);
  if (response.status === 503)
    throw new Error(`${path} could not be made: ${await response.text()}`);
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status}).`);
  return (await response.json()) as Data;
}
