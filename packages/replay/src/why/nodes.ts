import type { Artifact, Provenance, Read } from "@reactifact/core";

interface Node {
  /** What it came from, as indexes into `nodes`. */
  readonly causes: readonly number[];
  /** Set if some causes are missing: past `depth` or `limit`, or no longer in memory. */
  readonly cut?: "bound" | "compacted";
}

/** One version of an artifact. Its causes are the commit that wrote it, then the version that it replaced, if any. */
export interface ArtifactNode extends Node {
  readonly kind: "artifact";
  readonly artifact: Artifact;
  readonly commit: Provenance;
}

/** A run's commit, whose causes are what it read, its trigger first; or an outside write, which has none. */
export interface CommitNode extends Node {
  readonly kind: "commit";
  readonly commit: Provenance;
}

/** Any read but that of one known artifact: a list, links, a key, an id that was absent. Its causes are its results. */
export interface LookupNode extends Node {
  readonly kind: "lookup";
  readonly read: Read;
  /** The context's version that was read. */
  readonly at: number;
  /**
   * A long list that was read at several versions is spelt out once. Each later reading held what the node `earlier`
   * held, less the nodes in `without`, plus its other causes. `earlier` is also the last of its causes.
   */
  readonly since?: { readonly earlier: number; readonly without: readonly number[] };
}

export type WhyNode = ArtifactNode | CommitNode | LookupNode;

/** Where an artifact came from, as plain data. It has no cycle, since each version is a node of its own. */
export interface Why {
  /** The version that is explained. It is also the first node. */
  readonly artifact: Artifact;
  /** The commit that wrote it. `commit.author` is the agent. */
  readonly commit: Provenance;
  /** The versions among the nodes that were written from outside, answers included, oldest first. */
  readonly inputs: readonly Artifact[];
  readonly nodes: readonly WhyNode[];
  /** False if any node is `cut`. */
  readonly complete: boolean;
}

export interface WhyOptions {
  /** Explain the artifact as it was at this version of the context. Defaults to the present. */
  readonly at?: number | undefined;
  /** How many commits to go back along any path: 1 gives the writer and what it read. Unbounded by default. */
  readonly depth?: number | undefined;
  /** The most nodes to return, spent on the latest causes first. Unbounded by default. */
  readonly limit?: number | undefined;
}
