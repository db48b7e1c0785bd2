/* The declarations by which the run state of every room and language is saved. */
import { COLLECTIONS, type RecordType } from "../kernel/record-types.js";

export const RECORD_TYPES: readonly RecordType[] = [...COLLECTIONS];
