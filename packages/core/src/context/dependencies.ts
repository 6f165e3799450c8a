import type { ArtifactIndex } from "./artifacts.js";
import { type Change, combine } from "./change-mark.js";
import type { CorrelationKey, Direction, Link, Read } from "./commit.js";
import { forEachEnd, type LinkIndex } from "./links.js";
import type { Revision, Slot } from "./slot.js";
import { collect, Group, including, LinkGroup, listOf, Sweep, Topics, type Watcher } from "./watchers.js";

type LinksRead = Extract<Read, { kind: "links" }>;

const ALL_ARTIFACTS = Symbol();
const ALL_LINKS = Symbol();

function linksTopic(id: string, direction: Direction, relation: string | undefined): string {
  return JSON.stringify([id, direction, relation]);
}

function keyTopic(agent: string, typeName: string, key: CorrelationKey): string {
  return JSON.stringify([agent, typeName, key]);
}

/** Knows which revisions depend on which lookups, so that a change finds its dependents without a scan. */
export class Dependencies {
  readonly #byMissingId = new Topics<string>();
  readonly #byList = new Topics<string | symbol>();
  readonly #byKey = new Topics<string>();
  /** One `LinkGroup` for each topic. */
  readonly #byLinks = new Topics<string>();
  /** Subscriptions that may still be made before a sweep is worth its cost. */
  #credit = 0;

  constructor(
    private readonly artifacts: ArtifactIndex,
    private readonly links: LinkIndex,
  ) {}

  get hasKeyReaders(): boolean {
    return !this.#byKey.isEmpty;
  }

  /** What has changed, among the things that a run read, since the version that it saw. */
  changedSince(basis: number, reads: readonly Read[]): Change {
    let change: Change;
    for (let at = 0; at < reads.length && change !== true; at++) {
      change = combine(change, this.#readChangedSince(basis, reads[at] as Read));
    }
    return change;
  }

  watch(author: string, reads: readonly Read[], outputs: Revision[]): void {
    const watcher = outputs.length === 1 ? (outputs[0] as Revision) : new Group(outputs);
    this.#credit -= reads.length;
    for (let at = 0; at < reads.length; at++) this.#subscribe(author, reads[at] as Read, watcher);
  }

  artifactChanged(slot: Slot, found: Revision[]): void {
    if (slot.readers) collect(slot.readers, found);
    slot.readers = undefined;
    if (!this.#byMissingId.isEmpty) collect(this.#byMissingId.take(slot.id), found);
    if (this.#byList.isEmpty) return;
    collect(this.#byList.take(slot.type), found);
    collect(this.#byList.take(ALL_ARTIFACTS), found);
  }

  linkChanged(link: Link, found: Revision[]): void {
    collect(this.#byList.take(ALL_LINKS), found);
    if (this.#byLinks.isEmpty) return;
    forEachEnd(link, (id, direction, relation) =>
      collect(this.#byLinks.take(linksTopic(id, direction, relation)), found),
    );
  }

  /** Only an agent's code can compute keys, so the runtime reports each artifact that falls under one. */
  keyGained(agent: string, key: CorrelationKey, member: Slot, found: Revision[]): void {
    const topic = keyTopic(agent, member.type, key);
    for (const watcher of listOf(this.#byKey.take(topic))) {
      const reader = ((watcher instanceof Group ? watcher.watchers[0] : watcher) as Revision | undefined)?.source;
      if (!reader) continue;
      if (reader.basis < member.changedIn && reader.version !== member.changedIn) collect(watcher, found);
      else this.#byKey.add(topic, watcher);
    }
  }

  /** Lets go of replaced revisions. */
  compact(): void {
    if (this.#credit > 0) return;
    const sweep = new Sweep();
    for (const { live } of this.artifacts.tables.values()) {
      for (let slot = live.first; slot; slot = slot.next) slot.readers &&= sweep.prune(slot.readers);
    }
    for (const topics of [this.#byMissingId, this.#byList, this.#byKey, this.#byLinks]) topics.prune(sweep);
    this.#credit = sweep.left + this.artifacts.liveCount;
  }

  #watchArtifact(id: string, watcher: Watcher): void {
    const slot = this.artifacts.live(id);
    if (slot) slot.readers = including(slot.readers, watcher);
    else this.#byMissingId.add(id, watcher);
  }

  #subscribe(author: string, read: Read, watcher: Watcher): void {
    switch (read.kind) {
      case "artifact":
        this.#watchArtifact(read.id, watcher);
        break;
      case "list":
        this.#byList.add(read.type ?? ALL_ARTIFACTS, watcher);
        break;
      case "all_links":
        this.#byList.add(ALL_LINKS, watcher);
        break;
      case "links":
        this.#linkGroup(read).watchers.push(watcher);
        break;
      case "key":
        this.#byKey.add(keyTopic(author, read.type, read.key), watcher);
        for (const id of read.ids) this.#watchArtifact(id, watcher);
    }
  }

  #readChangedSince(basis: number, read: Read): Change {
    switch (read.kind) {
      case "artifact":
        return this.#artifactChangedSince(basis, read.id);
      case "list":
        return (read.type === undefined ? this.artifacts : this.artifacts.tables.get(read.type))?.mark.since(basis);
      case "all_links":
        return this.links.all.changedIn > basis || undefined;
      case "links":
        return this.#linksChangedSince(basis, read);
      case "key":
        return read.ids.map((id) => this.#artifactChangedSince(basis, id)).reduce(combine, undefined);
    }
  }

  #artifactChangedSince(basis: number, id: string): Change {
    return (this.artifacts.newest(id)?.changedIn ?? 0) > basis ? id : undefined;
  }

  #linksChangedSince(basis: number, read: LinksRead): Change {
    const { id, direction, relation } = read;
    if ((this.links.listOf(id, direction, relation)?.changedIn ?? 0) > basis) return true;
    // Even a spent group can settle it, which spares each of many siblings a pass over the links.
    const known = this.#byLinks.peek(linksTopic(id, direction, relation)) as LinkGroup | undefined;
    if (known?.mark.since(basis) === true) return true;
    return this.#linkGroup(read).mark.since(basis);
  }

  #linkGroup({ id, direction, relation }: LinksRead): LinkGroup {
    const topic = linksTopic(id, direction, relation);
    const present = this.#byLinks.peek(topic) as LinkGroup | undefined;
    if (present && !present.spent) return present;
    const group = new LinkGroup([]);
    for (const neighbour of this.links.neighboursAt(Number.POSITIVE_INFINITY, id, direction, relation)) {
      group.mark.note((this.artifacts.live(neighbour) as Slot).changedIn, neighbour);
      this.#watchArtifact(neighbour, group);
      this.#credit--;
    }
    this.#byLinks.take(topic);
    this.#byLinks.add(topic, group);
    return group;
  }
}
