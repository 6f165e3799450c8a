import type { Artifact, ArtifactType } from "../artifact/define.js";
import { Chain, countUpTo } from "./chain.js";
import { ChangeMark } from "./change-mark.js";
import type { Revision, Slot } from "./slot.js";

const MIN_CHANGE_LOG = 64;

/** The artifacts of one type, now and in the past. */
export class Table {
  /** Unknown for a type that a session holds and the program has not named. */
  definition: ArtifactType | undefined = undefined;
  readonly live = new Chain<Slot>();
  readonly mark = new ChangeMark();
  /** Live and deleted, in creation order. */
  slots: Slot[] = [];
  /** Deleted before the floor and restored for pending work, so they still need migrating. */
  ghosts: Slot[] | undefined = undefined;
  #deletions: number[] = [];
  #list: readonly Artifact[] | undefined = undefined;
  /** The last list and its last slot, kept while the type only gains artifacts, so that the next list is one copy. */
  #prefix: { readonly artifacts: Artifact[]; last: Slot | undefined } | undefined = undefined;
  #changes: Slot[] = [];
  /** Counts every change, as a cursor for `changesAfter`. */
  changeCount = 0;

  add(slot: Slot): void {
    this.slots.push(slot);
    this.live.append(slot);
  }

  remove(slot: Slot): void {
    this.live.remove(slot);
    this.#deletions.push(slot.deletedIn);
  }

  noteChange(slot: Slot): void {
    this.mark.note(slot.changedIn, slot.id);
    this.#list = undefined;
    if (slot.deletedIn !== 0 || slot.head.version > 1) this.#prefix = undefined;
    // Past this length, an index catches up faster by reading the live artifacts.
    if (this.#changes.length > 2 * this.live.size + MIN_CHANGE_LOG) this.#changes = [];
    this.#changes.push(slot);
    this.changeCount++;
  }

  /** The slots that changed after a cursor, or undefined if the log no longer reaches back to it. */
  changesAfter(cursor: number): Slot[] | undefined {
    const start = this.#changes.length - (this.changeCount - cursor);
    return start < 0 ? undefined : this.#changes.slice(start);
  }

  forgetList(): void {
    this.#list = this.#prefix = undefined;
  }

  slotsAt(version: number): Slot[] {
    if (this.mark.version <= version) return this.live.toArray();
    return this.slots.slice(0, this.#createdBy(version)).filter((slot) => slot.existsAt(version));
  }

  listAt(version: number): readonly Artifact[] {
    if (this.mark.version > version) return artifactsAt(this.slotsAt(version), version);
    if (this.#list) return this.#list;
    this.#prefix ??= { artifacts: [], last: undefined };
    const { artifacts, last } = this.#prefix;
    for (let slot = last ? last.next : this.live.first; slot; slot = slot.next) artifacts.push(slot.head.artifact);
    this.#prefix.last = this.live.last;
    this.#list = Object.freeze(artifacts.slice());
    return this.#list;
  }

  countAt(version: number): number {
    if (this.mark.version <= version) return this.live.size;
    return this.#createdBy(version) - countUpTo(this.#deletions, version, Number);
  }

  /** The last created artifact that `accepts` takes. */
  lastAt(version: number, accepts?: (slot: Slot) => boolean): Revision | undefined {
    const isTaken = (slot: Slot): boolean => slot.existsAt(version) && (accepts?.(slot) ?? true);
    if (this.mark.version <= version) {
      for (let slot = this.live.last; slot; slot = slot.previous) if (isTaken(slot)) return slot.lastAt(version);
      return undefined;
    }
    for (let at = this.#createdBy(version) - 1; at >= 0; at--) {
      const slot = this.slots[at] as Slot;
      if (isTaken(slot)) return slot.lastAt(version);
    }
    return undefined;
  }

  /** Forgets slots deleted by `floor`, once they are half of all, so that frequent compaction stays cheap. */
  compact(floor: number): void {
    const forgettable = countUpTo(this.#deletions, floor, Number);
    // Until the type is known, a deleted artifact may be a pending trigger that has yet to be migrated.
    if (!this.definition || forgettable * 2 < this.slots.length) return;
    this.#deletions = this.#deletions.slice(forgettable);
    this.slots = this.slots.filter((slot) => slot.deletedIn === 0 || slot.deletedIn > floor);
  }

  #createdBy(version: number): number {
    return countUpTo(this.slots, version, (slot) => slot.createdIn);
  }
}

export function artifactsAt(slots: readonly Slot[], version: number): readonly Artifact[] {
  return Object.freeze(slots.map((slot) => slot.lastAt(version).artifact));
}
