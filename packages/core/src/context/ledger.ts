import { isAnswered } from "../artifact/question.js";
import { appended } from "../lists.js";
import { Agenda, Cause, type Step } from "./agenda.js";
import { ArtifactIndex } from "./artifacts.js";
import type { Change } from "./change-mark.js";
import type { CommitRecord, EventKind, Link, Operation, Provenance, Read } from "./commit.js";
import { Dependencies } from "./dependencies.js";
import { LinkIndex } from "./links.js";
import { Revision, Slot } from "./slot.js";

/** The part of a session that the runtime drives. */
export interface Journal {
  readonly sessionId: string;
  readonly hasUnsavedCommit: boolean;
  /** Whether the last append did not succeed. */
  readonly hasFailed: boolean;
  save(): Promise<void>;
}

/** The whole state of a context. `apply` is the only way to change it, for agents, outside writes and loading alike. */
export class Ledger {
  version = 0;
  /** The oldest version that can still be viewed. `commits` begins just after it. */
  floor = 0;
  commits: CommitRecord[] = [];
  readonly artifacts = new ArtifactIndex();
  readonly links = new LinkIndex();
  readonly dependencies = new Dependencies(this.artifacts, this.links);
  readonly stale = new Set<Slot>();
  readonly agenda = new Agenda();
  journal: Journal | undefined = undefined;
  /** A session's notes. They are no part of the state, so forks leave them behind. */
  readonly notes = new Map<string, unknown>();
  inTurn = false;
  /** Set while patches are resolved, when `update` functions and schemas must not write. */
  resolving = false;
  /** The version that a generation in flight is reading. */
  pinned: number | undefined = undefined;
  /** The ledger that this one is repeating, if it is. */
  original: Ledger | undefined = undefined;
  #uid: string | undefined = undefined;

  /** Tells this context from every other, forks included. A session keeps it. */
  get uid(): string {
    this.#uid ??= crypto.getRandomValues(new BigUint64Array(2)).reduce((text, word) => text + word.toString(36), "");
    return this.#uid;
  }

  set uid(uid: string) {
    this.#uid = uid;
  }

  /** The time of the next commit. A repeat gets the original's, since agents may copy it into their data. */
  nextTime(): number {
    const { original } = this;
    return original?.commits[this.version - original.floor]?.provenance.time ?? Date.now();
  }

  observe(onStep: ((step: Step) => void) | undefined): void {
    this.agenda.onStep = onStep;
  }

  apply(record: CommitRecord): void {
    const { provenance, operations } = record;
    const { reads } = provenance;
    // Asked before the operations are applied, since a run's own writes never make its outputs stale.
    const missed =
      provenance.basis < this.version ? this.dependencies.changedSince(provenance.basis, reads) : undefined;
    this.version = provenance.version;
    this.commits.push(record);
    this.agenda.onStep?.({ kind: "commit", record });

    let outputs: Revision[] = [];
    const outdated: Revision[] = [];
    for (let index = 0; index < operations.length; index++) {
      const output = this.#applyOperation(operations[index] as Operation, provenance, index, outdated);
      if (output) outputs = appended(outputs, output);
    }
    if (reads.length > 0) this.#watch(provenance.author, reads, outputs, missed, outdated);
    if (outdated.length > 0) this.markStale(outdated);
  }

  /** Marks those that are still current, and returns them. */
  markStale(revisions: Revision[]): Slot[] {
    const marked: Slot[] = [];
    // Watchers are in no fixed order after a reload, and events must be.
    for (const revision of revisions.sort((a, b) => a.source.version - b.source.version || a.index - b.index)) {
      if (!revision.isCurrent || revision.staleIn !== 0) continue;
      const { slot } = revision;
      revision.staleIn = this.version;
      this.stale.add(slot);
      marked.push(slot);
      if (!slot.staleEventQueued)
        this.agenda.events.push(new Cause("stale", slot, false, revision.source, revision.index));
      slot.staleEventQueued = true;
    }
    return marked;
  }

  /** Marks what went stale outside a commit, which the journal could not work out by itself. */
  declareStale(revisions: Revision[]): void {
    const slots = this.markStale(revisions);
    if (slots.length > 0) this.agenda.onStep?.({ kind: "stale", slots });
  }

  #watch(author: string, reads: readonly Read[], outputs: Revision[], missed: Change, outdated: Revision[]): void {
    let fresh = outputs;
    if (missed !== undefined) {
      fresh = [];
      for (const output of outputs) (output.slot.id === missed ? fresh : outdated).push(output);
    }
    if (fresh.length > 0) this.dependencies.watch(author, reads, fresh);
  }

  #applyOperation(operation: Operation, source: Provenance, index: number, outdated: Revision[]): Revision | undefined {
    const { artifacts } = this;
    switch (operation.kind) {
      case "create": {
        const slot = new Slot(operation.id, operation.type, artifacts.nextOrdinal++, source);
        slot.head = new Revision(slot, 1, operation.data, operation.schemaVersion, source, source, index);
        artifacts.add(slot);
        this.#announce("created", slot, false, source, index, outdated);
        return slot.head;
      }
      case "update": {
        const slot = artifacts.live(operation.id) as Slot;
        slot.advance(
          new Revision(slot, operation.version, operation.data, operation.schemaVersion, source, source, index),
        );
        this.stale.delete(slot);
        artifacts.noteChange(slot);
        const isAnswer = isAnswered(slot.type, operation.data) && !isAnswered(slot.type, operation.before);
        this.#announce("updated", slot, isAnswer, source, index, outdated);
        return slot.head;
      }
      case "renew": {
        const slot = artifacts.live(operation.id) as Slot;
        slot.advance(slot.head.renewedBy(source, index));
        this.stale.delete(slot);
        return slot.head;
      }
      case "delete": {
        const slot = artifacts.live(operation.id) as Slot;
        for (const link of this.links.touching(slot.id)) this.#unlink(link, outdated);
        this.stale.delete(slot);
        artifacts.remove(slot, source.version);
        this.#announce("deleted", slot, false, source, index, outdated);
        return undefined;
      }
      case "link":
        this.links.add(operation, source.version);
        this.dependencies.linkChanged(operation, outdated);
        return undefined;
      case "unlink":
        this.#unlink(operation, outdated);
        return undefined;
    }
  }

  #unlink(link: Link, outdated: Revision[]): void {
    this.links.remove(link, this.version);
    this.dependencies.linkChanged(link, outdated);
  }

  #announce(
    kind: EventKind,
    slot: Slot,
    isAnswer: boolean,
    source: Provenance,
    index: number,
    outdated: Revision[],
  ): void {
    this.agenda.events = appended(this.agenda.events, new Cause(kind, slot, isAnswer, source, index));
    this.dependencies.artifactChanged(slot, outdated);
  }
}
