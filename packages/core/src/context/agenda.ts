import { digest } from "../hash.js";
import { appended, NONE } from "../lists.js";
import { Chain, type Linked } from "./chain.js";
import type { ArtifactEvent, EventKind } from "./commit.js";
import { type CommitRecord, type Origin, runIdOf } from "./origin.js";
import type { Patch } from "./patch.js";
import type { Slot } from "./slot.js";

/** An event, with what the runtime needs to act on it. */
export class Cause {
  /** In a fork of the past, the agents that had yet to act on it. The others already have. */
  only: readonly string[] | undefined = undefined;
  private described: ArtifactEvent | undefined = undefined;

  constructor(
    readonly kind: EventKind,
    readonly slot: Slot,
    /** Whether the change was a question getting its answer. */
    readonly isAnswer: boolean,
    /** The id, or the commit from which to derive it when first needed. */
    private origin: string | Origin,
    private readonly index = 0,
  ) {}

  /** Derived from the write behind the event, so it does not depend on what else happened in the context. */
  get id(): string {
    if (typeof this.origin !== "string") {
      const salt = 2 * this.index + (this.kind === "stale" ? 1 : 0);
      this.origin = digest(this.origin.runId ?? String(this.origin.version), salt);
    }
    return this.origin;
  }

  get event(): ArtifactEvent {
    this.described ??= Object.freeze({ kind: this.kind, artifactId: this.slot.id, artifactType: this.slot.type });
    return this.described;
  }
}

/** An agent that an event has woken. */
export class Work implements Linked<Work> {
  /** Its name in the journal, given when it is queued. */
  number = 0;
  isAnswer: boolean;
  /** The patch of a run that finished in a generation that has not committed. */
  held: Patch | undefined = undefined;
  /** The correlations that it last matched, with their keys. Their type belongs to the agent layer. */
  keys: unknown = undefined;
  queue: Chain<Work> | undefined = undefined;
  previous: Work | undefined = undefined;
  next: Work | undefined = undefined;

  constructor(
    readonly agent: string,
    public cause: Cause,
    readonly whenIdle: boolean,
    /** Queued work with the same key is one entry, woken by the last event. */
    readonly collapseKey: string | undefined,
  ) {
    this.isAnswer = cause.isAnswer;
  }

  get runId(): string {
    return runIdOf(this.agent, this.cause.id);
  }

  absorb(later: Work): void {
    this.cause = later.cause;
    this.keys = later.keys;
    this.isAnswer ||= later.isAnswer;
  }
}

/** Every way in which a context changes. A session's journal is the list of them. */
export type Step =
  | ({ readonly kind: "commit" } & CommitRecord)
  | { readonly kind: "stale"; readonly slots: readonly Slot[] }
  | { readonly kind: "discard"; readonly events: readonly Cause[] }
  | { readonly kind: "hold" | "retarget"; readonly work: Work }
  | { readonly kind: "drain" | "drop" | "start" | "finish"; readonly work: readonly Work[] };

/** What is still to be done: events to match, work to run, and a generation that has started and not committed. */
export class Agenda {
  events: readonly Cause[] = NONE;
  readonly ready = new Chain<Work>();
  readonly idle = new Chain<Work>();
  started: readonly Work[] = NONE;
  nextNumber = 0;
  /** Counts the work that has joined `idle`. */
  idleArrivals = 0;
  onStep: ((step: Step) => void) | undefined = undefined;
  private collapsible: Map<string, Work> | undefined = undefined;

  get workCount(): number {
    return this.started.length + this.ready.size + this.idle.size;
  }

  get hasPending(): boolean {
    return this.events.length > 0 || this.workCount > 0;
  }

  allWork(): Work[] {
    return [...this.started, ...this.ready.toArray(), ...this.idle.toArray()];
  }

  queue(event: Cause): void {
    this.events = appended(this.events, event);
  }

  /** Replaces the queued events by the work that they woke. */
  drain(woken: readonly Work[]): void {
    this.onStep?.({ kind: "drain", work: woken });
    flagStaleEvents(this.events, false);
    this.events = NONE;
    for (let at = 0; at < woken.length; at++) {
      const work = woken[at] as Work;
      const twin = work.collapseKey === undefined ? undefined : this.collapsible?.get(work.collapseKey);
      if (twin) twin.absorb(work);
      else {
        work.number = this.nextNumber++;
        this.enqueue(work, "append");
      }
    }
  }

  discardEvents(events: readonly Cause[]): void {
    this.onStep?.({ kind: "discard", events });
    const discarded = new Set(events);
    this.replaceEvents(this.events.filter((cause) => !discarded.has(cause)));
  }

  replaceEvents(events: readonly Cause[]): void {
    flagStaleEvents(this.events, false);
    flagStaleEvents(events, true);
    this.events = events;
  }

  drop(dropped: readonly Work[]): void {
    this.onStep?.({ kind: "drop", work: dropped });
    for (const work of dropped) this.dequeue(work);
    if (this.started.length > 0) this.started = without(this.started, dropped);
  }

  /** Begins a generation. When it resumes one, whatever it leaves out goes back to the front of the queue. */
  start(chosen: readonly Work[]): void {
    this.onStep?.({ kind: "start", work: chosen });
    if (this.started.length > 0) this.requeue(without(this.started, chosen));
    for (let at = 0; at < chosen.length; at++) this.dequeue(chosen[at] as Work);
    this.started = chosen;
  }

  hold(work: Work, patch: Patch | undefined): void {
    work.held = patch;
    this.onStep?.({ kind: "hold", work });
  }

  retarget(work: Work, cause: Cause): void {
    work.cause = cause;
    this.onStep?.({ kind: "retarget", work });
  }

  /** Ends the started generation, and queues the runs that must be repeated. */
  finish(repeated: readonly Work[]): void {
    this.onStep?.({ kind: "finish", work: repeated });
    this.started = NONE;
    if (repeated.length > 0) this.requeue(repeated);
  }

  enqueue(work: Work, end: "append" | "prepend"): void {
    work.queue = work.whenIdle ? this.idle : this.ready;
    work.queue[end](work);
    if (work.whenIdle) this.idleArrivals++;
    if (work.collapseKey !== undefined) this.collapsible = (this.collapsible ?? new Map()).set(work.collapseKey, work);
  }

  private requeue(returned: readonly Work[]): void {
    for (let at = returned.length - 1; at >= 0; at--) {
      const work = returned[at] as Work;
      work.held = undefined;
      this.enqueue(work, "prepend");
    }
  }

  private dequeue(work: Work): void {
    if (!work.queue) return;
    work.queue.remove(work);
    work.queue = undefined;
    if (work.collapseKey !== undefined) this.collapsible?.delete(work.collapseKey);
  }
}

function flagStaleEvents(events: readonly Cause[], queued: boolean): void {
  for (let at = 0; at < events.length; at++) {
    const cause = events[at] as Cause;
    if (cause.kind === "stale") cause.slot.staleEventQueued = queued;
  }
}

function without(all: readonly Work[], some: readonly Work[]): Work[] {
  const excluded = new Set(some);
  return all.filter((work) => !excluded.has(work));
}
