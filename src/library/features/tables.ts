import { readTable } from "../../languages/agentspeak/tables/table.js";
import { Feature } from "./features.js";

/** CSV files as facts. */
export const tables = /* @__PURE__ */ new Feature(({ dialect }) => ({
  dialect: { ...dialect, readTable },
}));
