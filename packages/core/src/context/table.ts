import type { Artifact, ArtifactType } from "../artifact/define.js";
import { appended, NONE } from "../lists.js";
import { countUpTo } from "./chain.js";
import { ChangeMark } from "./change-mark.js";
import type { Revision, Slot } from "./slot.js";

const MIN_CHANGE_LOG = 64;

const isLive = (slot: Slot): boolean => slot.deletedIn === 0;

/** The artifacts of one type, now and in the past. */
export class Table {
  /** Unknown for a type that a session holds and the program has not named. */
  definition: ArtifactType | undefined = undefined;
  readonly mark = new ChangeMark();
  /** Live and deleted, in creation order. */
  slots: readonly Slot[] = NONE;
  liveCount = 0;
  /** Deleted before the floor and restored for pending work, so they still need migrating. */
  ghosts: readonly Slot[] | undefined = undefined;
  /** Counts every change, as a cursor for `changesAfter`. */
  changeCount = 0;
  /** Once there are deletions: the live slots, mixed with at most as many deleted ones, and ending in a live one. */
  private survivors: Slot[] | undefined = undefined;
  private deletions: readonly number[] = NONE;
  private list: readonly Artifact[] | undefined = undefined;
  /** The last list, kept while the type only gains artifacts, so that the next list is one copy. */
  private prefix: Artifact[] | undefined = undefined;
  /** Kept only once an index has asked. */
  private changes: Slot[] | undefined = undefined;

  add(slot: Slot): void {
    this.slots = appended(this.slots, slot);
    this.survivors?.push(slot);
    this.liveCount++;
  }

  remove(slot: Slot): void {
    this.deletions = appended(this.deletions, slot.deletedIn);
    this.liveCount--;
    const { survivors } = this;
    if (!survivors || survivors.length > 2 * this.liveCount) this.survivors = this.liveSlots();
    else while (survivors.at(-1)?.deletedIn) survivors.pop();
  }

  noteChange(slot: Slot, version: number): void {
    this.mark.note(version, slot.id);
    this.changeCount++;
    if (this.prefix) {
      this.list = undefined;
      if (slot.deletedIn !== 0 || slot.head.version > 1) this.prefix = undefined;
    }
    if (!this.changes) return;
    // Past this length, an index catches up faster by reading the live artifacts.
    if (this.changes.length > 2 * this.liveCount + MIN_CHANGE_LOG) this.changes = [];
    this.changes.push(slot);
  }

  /** The slots that changed after a cursor, or undefined if the log does not reach back to it. */
  changesAfter(cursor: number): Slot[] | undefined {
    this.changes ??= [];
    const start = this.changes.length - (this.changeCount - cursor);
    return start < 0 ? undefined : this.changes.slice(start);
  }

  forgetList(): void {
    this.list = this.prefix = undefined;
  }

  liveSlots(): Slot[] {
    return (this.survivors ?? this.slots).filter(isLive);
  }

  slotsAt(version: number): Slot[] {
    if (this.mark.version <= version) return this.liveSlots();
    return this.slots.slice(0, this.createdBy(version)).filter((slot) => slot.existsAt(version));
  }

  listAt(version: number): readonly Artifact[] {
    if (this.mark.version > version) return artifactsAt(this.slotsAt(version), version);
    if (this.list) return this.list;
    this.prefix ??= [];
    const { prefix } = this;
    const slots =
      prefix.length === 0 ? this.liveSlots() : this.slots.slice(this.slots.length - (this.liveCount - prefix.length));
    for (let at = 0; at < slots.length; at++) prefix.push((slots[at] as Slot).head.artifact);
    this.list = Object.freeze(prefix.slice());
    return this.list;
  }

  countAt(version: number): number {
    if (this.mark.version <= version) return this.liveCount;
    return this.createdBy(version) - countUpTo(this.deletions, version, Number);
  }

  /** The last created artifact that `accepts` takes. */
  lastAt(version: number, accepts?: (slot: Slot) => boolean): Revision | undefined {
    const isPresent = this.mark.version <= version;
    const slots = (isPresent && this.survivors) || this.slots;
    for (let at = (isPresent ? slots.length : this.createdBy(version)) - 1; at >= 0; at--) {
      const slot = slots[at] as Slot;
      if (slot.existsAt(version) && (!accepts || accepts(slot))) return slot.lastAt(version);
    }
    return undefined;
  }

  /** Forgets slots deleted by `floor`, once they are half of all, so that frequent compaction stays cheap. */
  compact(floor: number): void {
    // Until the type is known, a deleted artifact may be a pending trigger that has yet to be migrated.
    if (!this.definition) return;
    const forgettable = countUpTo(this.deletions, floor, Number);
    if (forgettable * 2 < this.slots.length) return;
    this.deletions = this.deletions.slice(forgettable);
    this.slots = this.slots.filter((slot) => slot.deletedIn === 0 || slot.deletedIn > floor);
  }

  private createdBy(version: number): number {
    return countUpTo(this.slots, version, (slot) => slot.createdIn);
  }
}

export function artifactsAt(slots: readonly Slot[], version: number): readonly Artifact[] {
  return Object.freeze(slots.map((slot) => slot.lastAt(version).artifact));
}
