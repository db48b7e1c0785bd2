import type { Conduct } from "./configuration.js";

export const withoutAnnotations: Conduct["describe"] = () => [];

export function plainConduct(print: Conduct["print"]): Conduct {
  return {
    print,
    describe: withoutAnnotations,
    sameFocus: true,
    tailCalls: true,
    requeues: false,
    repertoire: undefined,
    defaults: undefined,
    selectOption: undefined,
  };
}
