import type { Agent, ArtifactEvent, Call, Commit, Context, Pending, RunRef, Timeline } from "@reactifact/core";
import { playOutside, playRun } from "./play.js";
import { compareWrites, type Difference, differenceAt, type Subject, summaryOf, type Verification } from "./report.js";
import { type Generation, type Scene, scenesOf } from "./script.js";
import { type Cue, type Performance, Stage, type StageOptions } from "./stage.js";
import type { SessionTypes } from "./types.js";

function eventKey({ kind, artifactId }: ArtifactEvent): string {
  return `${kind} ${artifactId}`;
}

function workOf(pending: readonly Pending[]): Map<string, RunRef> {
  return new Map(pending.flatMap((work) => (work.runId === undefined ? [] : [[work.runId, work as RunRef]])));
}

function neverHeld(runId: string, pauses: Generation["pauses"]): boolean {
  return pauses.every(({ held }) => !held.has(runId));
}

/** Takes a session's steps again on a private context, up to the first difference. */
export class Rerun {
  readonly #context: Context;
  readonly #stage: Stage;
  readonly #uncorrelated: Set<string>;
  /** Every run that the session had woken by now. */
  readonly #woken: Set<string>;
  /** Runs that had finished when the session was forked or compacted. */
  readonly #heldAtStart: Set<string>;
  /** Drains and drops wait, so that most generations take one pass and many drops take one search. */
  #owesDrain = false;
  readonly #dropped = new Set<string>();
  /** Waiting correlations that the session gave another trigger, which matching them again repeats. */
  readonly #retargeted = new Set<string>();
  /** Until then, the context may hold a generation that was started before the session's journal begins. */
  #hasPerformed = false;
  #difference: Difference | undefined = undefined;
  readonly #failures: (Subject & { error: unknown })[] = [];
  readonly #matchErrors = new Map<string, unknown>();
  readonly #counts = { executed: 0, played: 0 };

  constructor(
    private readonly timeline: Timeline,
    private readonly types: SessionTypes,
    private readonly named: Set<string>,
    options: StageOptions,
  ) {
    this.#context = timeline.start;
    this.#stage = new Stage(this.#context, types, options, named);
    const uncorrelated = options.agents.filter(({ consumes }) => consumes.every(({ kind }) => kind === "consume"));
    this.#uncorrelated = new Set(uncorrelated.map(({ name }) => name));
    const pending = this.#context.pending();
    this.#woken = new Set(workOf(pending).keys());
    this.#heldAtStart = new Set(workOf(pending.filter(({ held }) => held)).keys());
  }

  async run(): Promise<Verification> {
    const from = this.#context.version;
    for (const scene of scenesOf(this.timeline.steps, this.types)) {
      await this.#play(scene);
      if (this.#difference) break;
    }
    if (!this.#difference) await this.#settle();
    const difference = this.#difference ?? this.#comparePending();
    this.types.rethrowClash(difference?.error);
    const to = difference ? difference.version - 1 : this.#context.version;
    const summary = summaryOf(difference);
    return { identical: !difference, summary, difference, from, to, ...this.#counts, failures: this.#failures };
  }

  async #play(scene: Scene): Promise<void> {
    if (scene.kind === "generation") return this.#generation(scene);
    if (scene.kind !== "drop" && scene.kind !== "retarget") await this.#settle();
    if (scene.kind === "outside") this.#writeBetweenTurns(scene.commits);
    else if (scene.kind === "discard") this.#discard(scene.events);
    else {
      const noted = { drain: this.#woken, drop: this.#dropped, retarget: this.#retargeted }[scene.kind];
      for (const { runId } of scene.runs) noted.add(runId);
    }
    this.#owesDrain ||= scene.kind === "drain";
  }

  async #settle(): Promise<void> {
    if (this.#owesDrain) await this.#perform(this.#cue([], () => undefined));
    if (this.#dropped.size > 0) this.#context.discardPending(({ runId }) => this.#dropped.has(runId as string));
    this.#dropped.clear();
  }

  #discard(events: readonly ArtifactEvent[]): void {
    const left = new Map<string, number>();
    const count = (event: ArtifactEvent, change: number): number => {
      const total = (left.get(eventKey(event)) ?? 0) + change;
      left.set(eventKey(event), total);
      return total;
    };
    for (const event of events) count(event, 1);
    this.#context.discardPending(({ agent, event }) => agent === undefined && count(event, -1) >= 0);
  }

  #writeBetweenTurns(commits: readonly Commit[]): void {
    this.#stage.beginTurn();
    this.#write(commits);
  }

  #write(commits: readonly Commit[]): void {
    for (const commit of commits) {
      if (this.#difference) return;
      const { version, author: agent } = commit;
      try {
        playOutside(this.#context, commit, this.types);
        const [now] = this.#context.history({ after: version - 1 });
        this.#difference = compareWrites(version, { agent }, commit, now);
      } catch (error) {
        this.#difference = differenceAt("fails", version, { agent }, { error });
      }
    }
  }

  async #generation(generation: Generation): Promise<void> {
    const { runs, commits, pauses, resumedFrom, meanwhile } = generation;
    // A run that was dropped on resuming is kept through the pauses, since it may be the only one that failed.
    // Writes made meanwhile need a run to be made from, so then one of those that remain has to fail in its place.
    const candidates = pauses.length > 0 && meanwhile.length === 0 ? resumedFrom : [];
    const abandoned = candidates.find(({ runId }) => neverHeld(runId, pauses) && this.#dropped.delete(runId));
    // A pass drops what no longer matches at the cost of those runs, where `discardPending` visits the whole backlog.
    this.#owesDrain ||= this.#dropped.size > 0 && this.#hasPerformed;
    if (this.#dropped.size > 0 || runs.length === 0) await this.#settle();
    if (pauses.length > 0) await this.#pause(generation, abandoned);
    if (this.#difference || runs.length === 0) return this.#write(meanwhile);
    const after = this.#context.version + meanwhile.length;
    const unwritten = [...meanwhile];
    const performance = await this.#perform(this.#cue(runs, this.#performer(commits, unwritten)));
    this.#write(unwritten);
    this.#heldAtStart.clear();
    for (const { agent } of performance.reports.values()) this.#counts[this.named.has(agent) ? "executed" : "played"]++;
    this.#difference ??= this.#compareRuns(runs, commits, after, performance);
  }

  async #pause({ runs, commits, pauses }: Generation, abandoned: RunRef | undefined): Promise<void> {
    const unheld = runs.filter(({ runId }) => !this.#heldAtStart.has(runId));
    const substitute = this.#runToFail(unheld, pauses);
    const started = abandoned ? [abandoned, ...runs] : runs;
    for (const { held, writes } of pauses) {
      if (this.#difference) return;
      let failing = substitute?.runId;
      const finishes = (runId: string): boolean => {
        if (runId === abandoned?.runId) failing = runId;
        return held.has(runId) && runId !== failing;
      };
      if (substitute) await this.#stage.pause(this.#cue(started, this.#performer(commits, [])), finishes);
      this.#writeBetweenTurns(writes);
    }
    if (abandoned) this.#context.discardPending(({ runId }) => runId === abandoned.runId);
  }

  /**
   * One run has to fail in each pause, or the generation would commit there. If the one that did is not at hand,
   * another takes its place, for choice one whose waking does not depend on other artifacts.
   */
  #runToFail(runs: readonly RunRef[], pauses: Generation["pauses"]): RunRef | undefined {
    return (
      runs.find(({ runId }) => neverHeld(runId, pauses)) ??
      runs.find(({ agent }) => this.#uncorrelated.has(agent)) ??
      runs[0]
    );
  }

  #performer(commits: Generation["commits"], unwritten: Commit[]): Cue["perform"] {
    const view = this.#context.at(this.#context.version);
    return (agent: Agent, call: Call): unknown => {
      // Here the runs' view is already fixed, and nothing has committed.
      if (unwritten.length > 0) this.#write(unwritten.splice(0));
      if (this.named.has(agent.name)) return agent.run(call);
      const commit = commits.get(call.runId);
      return commit && playRun(call, view, commit, this.types);
    };
  }

  #cue(runs: readonly RunRef[], perform: Cue["perform"]): Cue {
    // A fork holds only the patches that outside writes have not overtaken.
    const pending = runs.length > 0 && this.#heldAtStart.size > 0 ? this.#context.fork().pending() : [];
    const finished = workOf(pending.filter(({ held }) => held));
    const maxRuns = Math.max(1, runs.filter(({ runId }) => !finished.has(runId)).length);
    const focus = new Set([...runs.map(({ runId }) => runId), ...this.#dropped, ...this.#retargeted]);
    this.#retargeted.clear();
    return { runs, focus, maxRuns, perform, isKnown: (runId) => this.#woken.has(runId) };
  }

  async #perform(cue: Cue): Promise<Performance> {
    this.#owesDrain = false;
    this.#hasPerformed = true;
    const performance = await this.#stage.perform(cue);
    for (const runId of performance.dropped) this.#dropped.delete(runId);
    for (const { agent, event, error } of performance.matchErrors) {
      this.#matchErrors.set(JSON.stringify([agent, eventKey(event)]), error);
    }
    const stranger = performance.offered.find(({ runId }) => !cue.isKnown(runId));
    if (stranger) this.#difference ??= this.#newlyWakes({ ...stranger, agent: stranger.agent.name });
    return performance;
  }

  #compareRuns(
    runs: readonly RunRef[],
    commits: Generation["commits"],
    after: number,
    { reports, fatal }: Performance,
  ): Difference | undefined {
    const made = new Map(this.#context.history({ after }).map((commit) => [commit.runId, commit]));
    let version = after + 1;
    for (const run of runs) {
      const [recorded, report] = [commits.get(run.runId), reports.get(run.runId)];
      if (!report) {
        // Work that the session did not have can hold idle work back, or take the place of collapsed work.
        const pending = workOf(this.#context.pending());
        const stranger = [...pending.values()].find(({ runId }) => !this.#woken.has(runId));
        const isBlocked = pending.has(run.runId) || stranger?.agent === run.agent;
        return stranger && isBlocked ? this.#newlyWakes(stranger) : this.#noLongerWakes(run, version);
      }
      const error = report.errors.at(-1);
      if (report.status === "failed") {
        if (recorded || report === fatal) return differenceAt("fails", version, run, { error });
        this.types.rethrowClash(error);
        this.#failures.push({ ...run, error });
      }
      const difference = fatal ? undefined : compareWrites(version, run, recorded, made.get(run.runId));
      if (difference) return difference;
      if (recorded) version++;
    }
    return undefined;
  }

  #comparePending(): Difference | undefined {
    const [recorded, now] = [workOf(this.timeline.end.pending()), workOf(this.#context.pending())];
    for (const [runId, work] of now) if (!recorded.has(runId)) return this.#newlyWakes(work);
    for (const [runId, work] of recorded) if (!now.has(runId)) return this.#noLongerWakes(work);
    return undefined;
  }

  #newlyWakes(work: Subject): Difference {
    return differenceAt("newly_wakes", this.#context.version + 1, work);
  }

  #noLongerWakes(work: RunRef, version = this.#context.version + 1): Difference {
    const key = JSON.stringify([work.agent, eventKey(work.event)]);
    const facts = this.#matchErrors.has(key) ? { error: this.#matchErrors.get(key) } : {};
    return differenceAt("no_longer_wakes", version, work, facts);
  }
}
