import { getSystemErrorMap } from "node:util";
import { ProgramError } from "../kernel/diagnostic.js";

/** Does some work on a file. If the system refuses it, the error names the file and the cause. */
export function refusing<Result>(name: string, verb: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new ProgramError(`${name} cannot be ${verb}: ${causeOf(error)}`) : error;
  }
}

/** Such as `no space left on device (ENOSPC)`. */
export function causeOf(error: unknown): string {
  const { code, errno = 0, message } = error as NodeJS.ErrnoException;
  return `${getSystemErrorMap().get(errno)?.[1] ?? message} (${code})`;
}
