import { reviewHeldPatches } from "./conflicts.js";
import type { Ledger } from "./ledger.js";

/** Forgets all but the last commits, at a cost that follows what is forgotten. */
export function compact(ledger: Ledger, keepCommits: number): void {
  if (ledger.pinned === undefined) reviewHeldPatches(ledger);
  const floor = Math.min(ledger.version - keepCommits, ledger.pinned ?? ledger.version);
  if (floor <= ledger.floor) return;
  const ids = new Set<string>();
  for (const { operations } of ledger.commits.splice(0, floor - ledger.floor)) {
    for (const operation of operations) if ("id" in operation) ids.add(operation.id);
  }
  ledger.floor = floor;
  ledger.artifacts.compact(floor, ids);
  ledger.links.compact(floor);
  ledger.dependencies.compact();
}
