/* What a project file says, whether it is a `.mas2j` or a `.jcm` file. */
import type { Diagnostic } from "../../kernel/diagnostic.js";
import type { Span } from "../../kernel/source.js";

export interface Word {
  readonly text: string;
  readonly span: Span;
}

/** A Java class, with its constructor's arguments. */
export interface ClassReference {
  readonly name: Word;
  readonly args: readonly (string | number)[];
}

export interface AgentDeclaration {
  readonly name: Word;
  readonly file: Word;
  readonly count: number;
  readonly options: readonly (readonly [name: Word, value: Word])[];
  readonly classes: readonly (readonly [role: string, ClassReference])[];
}

export interface ArtifactDeclaration {
  readonly name: Word;
  readonly workspace: string;
  readonly type: ClassReference;
}

/** Says that an agent begins in a workspace, and perhaps focused on one of its artifacts. */
export interface Placement {
  /** The name of an agent, or of a declaration of several, or `*` for all. */
  readonly agent: Word;
  /** Without it, the workspace is the one that declares the artifact. */
  readonly workspace: Word | undefined;
  readonly artifact?: Word;
  readonly namespace?: string | undefined;
}

export interface Project {
  name: string;
  infrastructure?: ClassReference;
  environments: ClassReference[];
  executionControl?: ClassReference;
  readonly agents: AgentDeclaration[];
  readonly sourcePath: string[];
  /** Whether its agents can make and use artifacts. */
  hasArtifacts: boolean;
  /** The project files whose contents it takes in. */
  readonly uses: Word[];
  readonly workspaces: string[];
  readonly artifacts: ArtifactDeclaration[];
  readonly placements: Placement[];
  /** After a mistake of syntax, the rest of the project is what comes before that. */
  readonly diagnostics: Diagnostic[];
}
