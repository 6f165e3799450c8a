import { compoundKey } from "../keys.js";
import type { Direction, Link } from "./commit.js";

export interface LinkRecord {
  readonly link: Link;
  readonly ordinal: number;
  readonly addedIn: number;
  /** The context's version at which it was removed, or 0. */
  removedIn: number;
}

function linkKey({ from, relation, to }: Link): string {
  return compoundKey(from, compoundKey(relation, to));
}

/** Links in the order in which they were made. Removed ones are set aside in bulk, and kept for views of the past. */
class LinkList {
  changedIn: number;
  private records: LinkRecord[];
  private removedCount = 0;
  private retired: LinkRecord[] | undefined = undefined;

  constructor(first?: LinkRecord) {
    this.records = first ? [first] : [];
    this.changedIn = first?.addedIn ?? 0;
  }

  get isEmpty(): boolean {
    return this.records.length === 0 && !this.retired?.length;
  }

  add(record: LinkRecord): void {
    this.records.push(record);
    this.changedIn = record.addedIn;
  }

  noteRemoval(version: number): void {
    this.changedIn = version;
    if (++this.removedCount * 2 <= this.records.length) return;
    this.retired ??= [];
    for (const record of this.records) if (record.removedIn !== 0) this.retired.push(record);
    this.records = this.records.filter((record) => record.removedIn === 0);
    this.removedCount = 0;
  }

  at(version: number): LinkRecord[] {
    const exists = ({ addedIn, removedIn }: LinkRecord): boolean =>
      addedIn <= version && (removedIn === 0 || removedIn > version);
    const found = this.records.filter(exists);
    if (this.changedIn <= version || !this.retired) return found;
    return found.concat(this.retired.filter(exists)).sort((a, b) => a.ordinal - b.ordinal);
  }

  compact(floor: number): void {
    this.retired = this.retired?.filter((record) => record.removedIn > floor);
  }
}

type ListsById = Map<string, LinkList>;

/** Every link, by each end, with and without its relation. Links are indexed at the next lookup, as many have none. */
export class LinkIndex {
  readonly all = new LinkList();
  liveCount = 0;
  private unindexed: LinkRecord[] = [];
  private readonly live = new Map<string, LinkRecord>();
  /** The relation `undefined` stands for any relation. */
  private readonly lists: Record<Direction, Map<string | undefined, ListsById>> = { out: new Map(), in: new Map() };
  private removed: LinkRecord[] = [];
  private nextOrdinal = 0;

  has(link: Link): boolean {
    this.catchUp();
    return this.live.has(linkKey(link));
  }

  listOf(id: string, direction: Direction, relation: string | undefined): LinkList | undefined {
    this.catchUp();
    return this.lists[direction].get(relation)?.get(id);
  }

  /** The ids at the other end of an artifact's links, each once. */
  neighboursAt(version: number, id: string, direction: Direction, relation: string | undefined): string[] {
    const records = this.listOf(id, direction, relation)?.at(version) ?? [];
    const ids = records.map(({ link }) => (direction === "out" ? link.to : link.from));
    return relation === undefined ? [...new Set(ids)] : ids;
  }

  /** The live links from and to an artifact. */
  touching(id: string): Link[] {
    if (this.liveCount === 0) return [];
    const now = Number.POSITIVE_INFINITY;
    const outgoing = this.listOf(id, "out", undefined)?.at(now) ?? [];
    const incoming = this.listOf(id, "in", undefined)?.at(now) ?? [];
    return [...outgoing, ...incoming.filter(({ link }) => link.from !== id)].map(({ link }) => link);
  }

  add({ from, relation, to }: Link, version: number): void {
    const record = { link: { from, relation, to }, ordinal: this.nextOrdinal++, addedIn: version, removedIn: 0 };
    this.all.add(record);
    this.unindexed.push(record);
    this.liveCount++;
  }

  remove(link: Link, version: number): void {
    this.catchUp();
    this.liveCount--;
    const key = linkKey(link);
    const record = this.live.get(key) as LinkRecord;
    this.live.delete(key);
    this.removed.push(record);
    record.removedIn = version;
    this.all.noteRemoval(version);
    forEachEnd(link, (id, direction, name) => this.listOf(id, direction, name)?.noteRemoval(version));
  }

  compact(floor: number): void {
    const visited = new Set<LinkList>();
    const compactList = (id: string, direction: Direction, name: string | undefined): void => {
      const lists = this.lists[direction].get(name);
      const list = lists?.get(id);
      if (!lists || !list || visited.has(list)) return;
      visited.add(list);
      list.compact(floor);
      if (list.isEmpty) lists.delete(id);
      if (lists.size === 0) this.lists[direction].delete(name);
    };
    for (const { link, removedIn } of this.removed) if (removedIn <= floor) forEachEnd(link, compactList);
    this.removed = this.removed.filter((record) => record.removedIn > floor);
    this.all.compact(floor);
  }

  private catchUp(): void {
    if (this.unindexed.length === 0) return;
    for (const record of this.unindexed) {
      this.live.set(linkKey(record.link), record);
      forEachEnd(record.link, (id, direction, name) => {
        const lists = this.lists[direction].get(name) ?? new Map();
        if (lists.size === 0) this.lists[direction].set(name, lists);
        const list = lists.get(id);
        if (list) list.add(record);
        else lists.set(id, new LinkList(record));
      });
    }
    this.unindexed = [];
  }
}

/** Visits the four lookups that can return a link. */
export function forEachEnd(link: Link, visit: (id: string, direction: Direction, relation?: string) => void): void {
  visit(link.from, "out", link.relation);
  visit(link.from, "out", undefined);
  visit(link.to, "in", link.relation);
  visit(link.to, "in", undefined);
}
