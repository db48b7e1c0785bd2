import { type Focus, type StoreCopy, StoreViewer } from "conatus";
import type { Answer, Command, Update } from "../protocol.js";

const post = (update: Update): void => postMessage(update);
const answer = (found: Partial<Answer>): void =>
  post({ kind: "answer", answer: { step: 0, reasons: undefined, ...found } });

/** Takes over the worker's commands, and obeys only those that look or ask. */
export function viewStore(copy: StoreCopy): void {
  const viewer = new StoreViewer(copy);
  const show = (focus: Focus): void =>
    post({ kind: "view", view: { ...viewer.look(focus), world: undefined }, status: "paused" });
  onmessage = ({ data: command }: MessageEvent<Command>): void => {
    switch (command.kind) {
      case "focus":
        return show(command.focus);
      case "why":
        return answer({ reasons: viewer.why(command.agent, command.question) });
      case "why-did":
        return answer({ reasons: viewer.whyDid(command.deed) });
      case "why-believe": {
        const { agent, belief } = command;
        return answer({ ...viewer.whyBelieve(agent, belief), agent, belief });
      }
      default:
        return;
    }
  };
}
