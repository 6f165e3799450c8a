import type { Fields } from "../artifact/kinds.js";
import type { LinkOperation, Read } from "./commit.js";

export interface CreateIntent {
  /** What an existing id means: a new version, nothing, or (for a generated id) a collision. */
  readonly kind: "create" | "create_once" | "create_new";
  readonly id: string;
  readonly type: string;
  readonly schemaVersion: number;
  readonly data: unknown;
}

export interface UpdateIntent {
  readonly kind: "update";
  readonly id: string;
  readonly type: string;
  /** The version of the schema that `change` was written for. */
  readonly schemaVersion: number;
  readonly change: Fields | ((current: unknown) => unknown);
}

export type Intent = CreateIntent | UpdateIntent | { readonly kind: "delete"; readonly id: string } | LinkOperation;

/** What a run intends. Resolving it against the state at commit gives operations. */
export interface Patch {
  /** The context's version that the run saw. */
  basis: number;
  readonly intents: readonly Intent[];
  readonly reads: readonly Read[];
}
