/* What a check can tell of the artifacts that agents make. */
import { asksForArtifacts } from "../../../languages/agentspeak/jacamo-library.js";
import { checkArtifactType } from "../../../languages/agentspeak/project-artifacts.js";
import type { AgentSpeak } from "../../../languages/agentspeak/runtime.js";
import { findClass } from "../../../languages/agentspeak/user-modules.js";
import { mistakesOf } from "../../../program/parsing.js";
import type { Member, Setting } from "./examination.js";
import { callsOf, textOf } from "../../../languages/agentspeak/survey.js";

const CLASS_NAME = /^(\w+\.)*[A-Z]\w*$/;

/** A type that has no class is only a warning, since its plan may never be used. */
export function checkArtifacts(
  members: readonly Member[],
  runtime: AgentSpeak,
  setting: Setting,
): void {
  const mentions = members.flatMap((each) => each.mentions);
  if (callsOf(mentions, /^(focus|focusWhenAvailable)$/).length > 0) setting.hasPercepts = true;
  setting.hasArtifacts ||=
    members.some(asksForArtifacts) || callsOf(mentions, /^(make|lookup)Artifact$/).length > 0;
  let hasComputedType = false;
  for (const { args, span } of callsOf(mentions, /^makeArtifact$/)) {
    const type = textOf(args[1]);
    hasComputedType ||= type === undefined;
    try {
      if (type !== undefined) checkArtifactType(runtime, type, span);
    } catch (error) {
      for (const { message, fix } of mistakesOf(error)) runtime.warn(message, { span, fix });
    }
  }
  // The studio and experiments take along the files that a check has read.
  for (const { term, span } of hasComputedType ? mentions : [])
    if (typeof term === "string" && CLASS_NAME.test(term)) findClass(runtime, term, span);
}
