import { ALL_FEATURES } from "./features/all.js";

/** The declarations by which the run state of every room and language is saved. */
export const RECORD_TYPES = ALL_FEATURES.records;
