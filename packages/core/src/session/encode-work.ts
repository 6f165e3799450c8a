import { fromJson, toJson } from "../artifact/json.js";
import type { Fields } from "../artifact/kinds.js";
import type { EventKind } from "../context/commit.js";
import type { CauseImage, WorkImage } from "../context/image.js";
import type { Intent, Patch, UpdateIntent } from "../context/patch.js";
import { decodeRead, encodeRead, type ReadRow } from "./encode-commit.js";

export type CauseRow = readonly [
  id: string,
  kind: EventKind | "answered",
  artifactId: string,
  ordinal: number,
  only?: readonly string[],
];

export type WorkRow = readonly [agent: string, cause: CauseRow, whenIdle?: 0 | 1, collapseKey?: string];

type IntentRow =
  Exclude<Intent, { kind: "update" }> | (Omit<UpdateIntent, "change"> & { set: unknown; clear: string[] });

export type PatchRow = readonly [basis: number, reads: readonly ReadRow[], intents: readonly IntentRow[]];

export function encodeCause({ id, kind, artifactId, ordinal, isAnswer, only }: CauseImage): CauseRow {
  const row = [id, isAnswer ? "answered" : kind, artifactId, ordinal] as const;
  return only ? [...row, only] : row;
}

export function decodeCause(row: CauseRow): CauseImage {
  const isAnswer = row[1] === "answered";
  return {
    id: row[0],
    kind: row[1] === "answered" ? "updated" : row[1],
    artifactId: row[2],
    ordinal: row[3],
    isAnswer,
    only: row[4],
  };
}

export function encodeWork({ agent, cause, whenIdle, collapseKey }: WorkImage): WorkRow {
  if (collapseKey !== undefined) return [agent, encodeCause(cause), whenIdle ? 1 : 0, collapseKey];
  return whenIdle ? [agent, encodeCause(cause), 1] : [agent, encodeCause(cause)];
}

export function decodeWork(row: WorkRow): WorkImage {
  return { agent: row[0], cause: decodeCause(row[1]), whenIdle: row[2] === 1, collapseKey: row[3] };
}

/** Undefined for a patch with an update function, which cannot be stored: after a restart its run is repeated. */
export function encodePatch({ basis, reads, intents }: Patch): PatchRow | undefined {
  const rows: IntentRow[] = [];
  for (const intent of intents) {
    if (intent.kind !== "update") rows.push("data" in intent ? { ...intent, data: toJson(intent.data) } : intent);
    else if (typeof intent.change === "function") return undefined;
    else {
      const entries = Object.entries(intent.change);
      const set = toJson(Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
      const clear = entries.flatMap(([key, value]) => (value === undefined ? [key] : []));
      rows.push({ kind: "update", id: intent.id, type: intent.type, schemaVersion: intent.schemaVersion, set, clear });
    }
  }
  return [basis, reads.map(encodeRead), rows];
}

export function decodePatch([basis, reads, rows]: PatchRow): Patch {
  const intents = rows.map((row): Intent => {
    if (row.kind !== "update") return "data" in row ? { ...row, data: fromJson(row.data) } : row;
    const { set, clear, ...target } = row;
    const cleared = Object.fromEntries(clear.map((key) => [key, undefined]));
    return { ...target, change: { ...(fromJson(set) as Fields), ...cleared } };
  });
  return { basis, reads: reads.map(decodeRead), intents };
}
