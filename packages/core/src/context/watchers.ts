import { ChangeMark } from "./change-mark.js";
import type { Revision } from "./slot.js";

/** What goes stale when a topic changes. Groups let n outputs of m reads cost n + m, and not n × m. */
export type Watcher = Revision | Group;

export class Group {
  spent = false;

  constructor(public watchers: Watcher[]) {}
}

/** The readers of one artifact's links. It watches the linked artifacts for them, and its mark holds until it is spent. */
export class LinkGroup extends Group {
  readonly mark = new ChangeMark();
}

/** Adds the revisions under a watcher to `found`. A group gives them up only once. */
export function collect(watcher: Watcher, found: Revision[]): void {
  if (!(watcher instanceof Group)) {
    found.push(watcher);
    return;
  }
  const { watchers } = watcher;
  watcher.spent = true;
  watcher.watchers = [];
  for (const inner of watchers) collect(inner, found);
}

/** Watchers by topic. */
export class Topics<Key> {
  // A lone watcher is kept without a list, as most artifacts are read by one run.
  readonly #watchers = new Map<Key, Watcher | Watcher[]>();

  get size(): number {
    return this.#watchers.size;
  }

  add(key: Key, watcher: Watcher): void {
    const present = this.#watchers.get(key);
    if (!present) this.#watchers.set(key, watcher);
    else if (Array.isArray(present)) present.push(watcher);
    else this.#watchers.set(key, [present, watcher]);
  }

  take(key: Key): Watcher[] {
    const present = this.#watchers.get(key) ?? [];
    this.#watchers.delete(key);
    return Array.isArray(present) ? present : [present];
  }

  fire(key: Key, found: Revision[]): void {
    if (this.#watchers.has(key)) for (const watcher of this.take(key)) collect(watcher, found);
  }

  /** Drops watchers that can no longer go stale, and returns how many are left. */
  sweep(swept: Set<Group>): number {
    let left = 0;
    for (const key of [...this.#watchers.keys()]) {
      for (const watcher of this.take(key)) {
        if (!canGoStale(watcher, swept)) continue;
        this.add(key, watcher);
        left++;
      }
    }
    return left;
  }
}

export function canGoStale(watcher: Watcher, swept: Set<Group>): boolean {
  if (!(watcher instanceof Group)) return watcher.isCurrent && watcher.staleIn === 0;
  if (!swept.has(watcher)) {
    swept.add(watcher);
    watcher.watchers = watcher.watchers.filter((inner) => canGoStale(inner, swept));
    watcher.spent ||= watcher.watchers.length === 0;
  }
  return !watcher.spent;
}

/** The commit behind a watcher that is one run's output. */
export function firstRevision(watcher: Watcher): Revision | undefined {
  return watcher instanceof Group ? (watcher.watchers[0] as Revision | undefined) : watcher;
}
