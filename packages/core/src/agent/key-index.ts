import type { CorrelationKey } from "../context/commit.js";
import type { Slot } from "../context/slot.js";
import type { Table } from "../context/table.js";
import { quote, ReactifactError } from "../errors.js";
import type { Correlation } from "./consume.js";

const EMPTY: ReadonlySet<Slot> = new Set();

/** Kept with the table, so that a runtime made for each request does not index everything again. */
const indexes = new WeakMap<Table, WeakMap<Correlation, KeyIndex>>();

export function keyOf(correlation: Correlation, slot: Slot, version: number): CorrelationKey | undefined {
  const key = correlation.key(slot.lastAt(version).artifact) ?? undefined;
  if (key === undefined || typeof key === "string" || Number.isFinite(key)) return key;
  throw new ReactifactError(
    "invalid_key",
    `The key of ${slot.type} ${quote(slot.id)} is ${quote(key)}. A key must be a string, a finite number or undefined.`,
  );
}

/** One type's live artifacts by a correlation's key, as of the last `catchUp`. */
export class KeyIndex {
  /** Artifacts on which `key` threw. It matters only if their `when` accepts them. */
  readonly failures = new Map<Slot, unknown>();
  readonly #members = new Map<CorrelationKey, Set<Slot>>();
  readonly #keys = new Map<Slot, CorrelationKey>();
  #cursor = Number.NEGATIVE_INFINITY;

  private constructor(
    private readonly table: Table,
    private readonly correlation: Correlation,
  ) {}

  static of(table: Table, correlation: Correlation): KeyIndex {
    let ofTable = indexes.get(table);
    if (!ofTable) {
      ofTable = new WeakMap();
      indexes.set(table, ofTable);
    }
    if (!ofTable.has(correlation)) ofTable.set(correlation, new KeyIndex(table, correlation));
    return ofTable.get(correlation) as KeyIndex;
  }

  membersOf(key: CorrelationKey): ReadonlySet<Slot> {
    return this.#members.get(key) ?? EMPTY;
  }

  keyOf(slot: Slot): CorrelationKey | undefined {
    return this.#keys.get(slot);
  }

  /** Called only while matching, so runs see the index as it was at their generation's start. */
  catchUp(): this {
    if (this.#cursor === this.table.changeCount) return this;
    const changed = this.table.changesAfter(this.#cursor);
    if (!changed) for (const map of [this.#members, this.#keys, this.failures]) map.clear();
    for (const slot of changed ?? this.table.live.toArray()) this.#place(slot);
    this.#cursor = this.table.changeCount;
    return this;
  }

  #place(slot: Slot): void {
    const before = this.#keys.get(slot);
    if (before !== undefined) {
      const members = this.#members.get(before);
      members?.delete(slot);
      if (members?.size === 0) this.#members.delete(before);
      this.#keys.delete(slot);
    }
    this.failures.delete(slot);
    if (slot.deletedIn !== 0) return;
    try {
      const key = keyOf(this.correlation, slot, Number.POSITIVE_INFINITY);
      if (key === undefined) return;
      this.#keys.set(slot, key);
      this.#members.set(key, (this.#members.get(key) ?? new Set()).add(slot));
    } catch (error) {
      this.failures.set(slot, error);
    }
  }
}
