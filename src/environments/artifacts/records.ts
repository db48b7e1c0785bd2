import { type RecordType, state } from "../../kernel/record-types.js";
import { Invocation, PlacedArtifact, Places, Session, Workspace } from "./places.js";
import { PropertyTable } from "./property-table.js";

/** Only the snapshot of a run that has artifacts holds a record of this type. */
export const PLACES_RECORD = "workspaces";

export const ARTIFACT_RECORDS: readonly RecordType[] = [
  state(PLACES_RECORD, Places),
  state("workspace", Workspace),
  state("artifact", PlacedArtifact),
  state("observable properties", PropertyTable),
  state("artifact session", Session),
  state("artifact operation", Invocation),
];
