import { type Files, MODULE_EXTENSIONS } from "../kernel/source.js";

/** The same files for a tool that must run nothing: a module is only looked for. */
export function inert(files: Files): Files {
  return {
    read: (path, from) => files.read(path, from),
    import: (path, from) =>
      MODULE_EXTENSIONS.some((extension) => files.read(path + extension, from))
        ? { default: () => undefined }
        : undefined,
  };
}
