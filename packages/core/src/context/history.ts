import type { Operation } from "./commit.js";
import type { CommitRecord, Origin } from "./origin.js";
import { Revision } from "./slot.js";

/** An operation, or for a creation the revision that it made, which holds all that the operation said. */
type Entry = Operation | Revision;

/** The commits in memory, by version. They lie in one list, so that a commit costs no objects beside its origin. */
export class History {
  /** The oldest version that can still be viewed. The first commit comes just after it. */
  floor = 0;
  /** Each commit's origin, and then its entries. */
  private readonly log: (Origin | Entry)[] = [];
  /** Where each commit starts, counting what has been forgotten. */
  private readonly starts: number[] = [];
  private forgotten = 0;

  get size(): number {
    return this.starts.length;
  }

  begin(origin: Origin): void {
    this.starts.push(this.forgotten + this.log.push(origin) - 1);
  }

  add(entry: Entry): void {
    this.log.push(entry);
  }

  originAt(version: number): Origin | undefined {
    return version > this.floor ? (this.log[this.placeAfter(version - 1)] as Origin | undefined) : undefined;
  }

  /** The commits after one version, up to and including another. */
  between(after: number, last: number = Infinity): CommitRecord[] {
    const records: CommitRecord[] = [];
    for (let version = after; version < Math.min(last, this.floor + this.size); version++) {
      const start = this.placeAfter(version);
      const entries = this.log.slice(start + 1, this.placeAfter(version + 1)) as Entry[];
      records.push({ origin: this.log[start] as Origin, operations: entries.map(operationOf) });
    }
    return records;
  }

  creationsAfter(version: number): number {
    let count = 0;
    for (let at = this.placeAfter(version); at < this.log.length; at++) if (this.log[at] instanceof Revision) count++;
    return count;
  }

  /** Forgets the commits up to a version, and returns the ids of the artifacts that they wrote. */
  forget(floor: number): Set<string> {
    const ids = new Set<string>();
    const length = this.placeAfter(floor);
    for (const entry of this.log.splice(0, length)) {
      if (entry instanceof Revision) ids.add(entry.slot.id);
      else if ("id" in entry) ids.add(entry.id);
    }
    this.starts.splice(0, floor - this.floor);
    this.forgotten += length;
    this.floor = floor;
    return ids;
  }

  private placeAfter(version: number): number {
    const start = this.starts[version - this.floor];
    return start === undefined ? this.log.length : start - this.forgotten;
  }
}

function operationOf(entry: Entry): Operation {
  if (!(entry instanceof Revision)) return entry;
  const { schemaVersion, data } = entry.stored ?? entry;
  return { kind: "create", id: entry.slot.id, type: entry.slot.type, version: 1, schemaVersion, data };
}
