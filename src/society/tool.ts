/** What a society knows of an action that is another program's tool. */
export interface Tool {
  /** In the order of its schema. */
  readonly parameters: readonly string[];
  /** Whether it may be asked for again after a crash. */
  readonly isRepeatable: boolean;
}

/** The name of the host's action through which every tool is called. */
export const TOOL_ACTION = "#tool";
