import type { Commit } from "@reactifact/core";
import type { GenerationSpan, Trace } from "@reactifact/tracing";
import type { SessionIndex } from "./session-index.js";

const CLOCK_SLACK_MS = 1000;

export interface Step {
  /** Its place among the versions: its first commit's, or halfway past the version that it saw. */
  readonly place: number;
  readonly commits: Commit[];
  readonly turn?: { readonly number: number; readonly trace: Trace };
  readonly span?: GenerationSpan;
}

/** A step with commits is named by one, so that its name holds when its turn's trace arrives. */
export function keyOf({ commits: [first], turn, span }: Step): string {
  return first ? `v${first.version}` : `${turn?.trace.id}:${span?.generation ?? 0}`;
}

/** Where the step with a key is, or -1. "v12" finds the step that holds commit 12. */
export function findStep(steps: readonly Step[], key: string): number {
  if (!/^v\d+$/.test(key)) return steps.findLastIndex((step) => step.commits.length === 0 && keyOf(step) === key);
  const version = Number(key.slice(1));
  return steps.findLastIndex(({ commits, place }) => commits.length > 0 && place <= version);
}

function storedCommits(index: SessionIndex, span: GenerationSpan): Commit[] {
  return span.runs.flatMap(({ commitVersion, runId }) => {
    const commit = commitVersion === null ? undefined : index.commitAt(commitVersion);
    return commit?.runId === runId ? [commit] : [];
  });
}

/** A trace file outlives a session that is deleted and begun again, so not every trace with its id is its own. */
function isOwn(index: SessionIndex, trace: Trace, commits: readonly Commit[], claimed: ReadonlySet<Commit>): boolean {
  if (commits[0]) return !claimed.has(commits[0]);
  const seen = index.commitAt(trace.fromVersion);
  if (seen && seen.time > trace.startedAt + trace.durationMs + CLOCK_SLACK_MS) return false;
  const { version, oldestVersion } = index.context;
  const leftNoCommit = trace.outcome === "failed" || trace.generations.every((span) => !span.runs.some(hasCommit));
  return leftNoCommit && trace.fromVersion >= oldestVersion && trace.fromVersion <= version;
}

function hasCommit(run: GenerationSpan["runs"][number]): boolean {
  return run.commitVersion !== null;
}

function tracedSteps(index: SessionIndex, traces: readonly Trace[], claimed: Set<Commit>): Step[] {
  const turns: { trace: Trace; commits: Commit[][] }[] = [];
  for (const trace of traces.toReversed()) {
    if (trace.generations.length === 0 && trace.outcome === "completed") continue;
    const commits = trace.generations.map((span) => storedCommits(index, span));
    const all = commits.flat();
    if (!isOwn(index, trace, all, claimed)) continue;
    for (const commit of all) claimed.add(commit);
    turns.push({ trace, commits });
  }
  return turns.reverse().flatMap(({ trace, commits }, at): Step[] => {
    const turn = { number: at + 1, trace };
    if (trace.generations.length === 0) return [{ place: trace.fromVersion + 0.5, commits: [], turn }];
    return trace.generations.map((span, nth) => {
      const own = commits[nth] as Commit[];
      return { place: own[0]?.version ?? span.fromVersion + 0.5, commits: own, turn, span };
    });
  });
}

/** The commits of one generation share a basis. Outside writes in a row are one step. */
function belongTogether(previous: Commit, commit: Commit): boolean {
  if (previous.version + 1 !== commit.version) return false;
  if (previous.runId === undefined || commit.runId === undefined) return previous.runId === commit.runId;
  return previous.basis === commit.basis;
}

/** What happened, in order: from the traces where there are any, and from the commits elsewhere. */
export function buildTimeline(index: SessionIndex, traces: readonly Trace[]): Step[] {
  const claimed = new Set<Commit>();
  const steps = tracedSteps(index, traces, claimed);
  let group: Commit[] = [];
  for (const commit of index.commits) {
    if (claimed.has(commit)) continue;
    const previous = group.at(-1);
    if (previous && belongTogether(previous, commit)) group.push(commit);
    else {
      group = [commit];
      steps.push({ place: commit.version, commits: group });
    }
  }
  return steps.sort((a, b) => a.place - b.place);
}
