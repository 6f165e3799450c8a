// What the page and the server exchange. The page imports only types from here.
import type { ArtifactEvent, Decision, Direction, RunStatus } from "@reactifact/core";

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly offset: number;
  readonly size: number;
  readonly total: number;
}

export interface StoreInfo {
  readonly label: string;
  readonly hasTraces: boolean;
  readonly readOnly: boolean;
}

export interface SessionRow {
  readonly id: string;
  readonly saves: number;
  readonly updatedAt: number;
}

export interface Overview {
  /** Differs whenever anything about the session does. */
  readonly stamp: string;
  readonly version: number;
  readonly oldestVersion: number;
  readonly artifacts: number;
  /** Every type that the session has had, in the order of their coming. */
  readonly types: readonly string[];
  readonly openQuestions: number;
  readonly traceProblem: string | undefined;
}

export interface ArtifactRow {
  readonly id: string;
  readonly type: string;
  readonly version: number;
  readonly author: string;
  readonly headline: string;
  readonly state: "fresh" | "stale" | "deleted";
}

/** Named values as text, cut where they are too long for a page. */
export type Fields = readonly { readonly name: string; readonly text: string }[];

export interface CommitRow {
  readonly version: number;
  readonly author: string;
  readonly time: number;
  readonly summary: string;
}

export interface ArtifactDetail extends ArtifactRow {
  readonly fields: Fields;
  /** Why it is stale, as far as the history tells. */
  readonly staleBecause: string | undefined;
}

export interface LinkRow {
  readonly direction: Direction;
  readonly relation: string;
  readonly other: ArtifactRow;
}

export interface VersionRow extends CommitRow {
  readonly artifactVersion: number;
}

export interface WhyRow {
  readonly artifact: ArtifactRow;
  /** The commit that wrote this version. */
  readonly commit: number;
  readonly event: ArtifactEvent | undefined;
  readonly reads: string;
}

export interface FieldChangeRow {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export type ChangeRow =
  | { readonly kind: "link" | "unlink"; readonly from: string; readonly relation: string; readonly to: string }
  | {
      readonly kind: "create" | "update" | "delete";
      readonly id: string;
      readonly type: string;
      readonly fields: readonly FieldChangeRow[];
      readonly fieldsLeftOut: number;
    };

export interface CommitDetail extends CommitRow {
  readonly event: ArtifactEvent | undefined;
  readonly reads: string;
  readonly changes: Page<ChangeRow>;
}

export interface GraphNode extends ArtifactRow {
  /** How many of its neighbours are not drawn. */
  readonly hidden: number;
}

/** A link, or else a source: the run that wrote `from` was woken by `to`, or looked it up. */
export interface GraphEdge {
  readonly from: string;
  readonly to: string;
  readonly relation: string | undefined;
}

export interface Graph {
  readonly focus: string | undefined;
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

export interface TurnRow {
  readonly number: number;
  readonly outcome: string;
  readonly startedAt: number;
  readonly durationMs: number;
  readonly tokens: number;
  readonly error: string | undefined;
}

/** A generation, a stretch of outside writes, or a turn that ended before its first generation. */
export interface StepRow {
  readonly key: string;
  readonly kind: "generation" | "outside" | "empty";
  /** Only a trace tells of turns, durations and tokens. */
  readonly turn: TurnRow | undefined;
  readonly generation: number | undefined;
  readonly summary: string;
  readonly time: number;
  readonly durationMs: number | undefined;
  readonly tokens: number;
  readonly runs: number;
  readonly failed: number;
  readonly waited: number;
  readonly dropped: number;
}

export interface RunRow {
  readonly agent: string;
  readonly event: ArtifactEvent | undefined;
  readonly status: RunStatus;
  readonly commit: number | undefined;
  readonly wrote: string;
  /** In milliseconds from the generation's start. */
  readonly span: { readonly start: number; readonly length: number } | undefined;
  /** Attempts, model calls, tokens and tool calls. */
  readonly facts: readonly string[];
  readonly errors: readonly string[];
}

export interface DecisionRow extends Pick<Decision, "agent" | "event" | "action" | "reason" | "score"> {
  readonly headline: string;
}

export interface StepDetail extends StepRow {
  readonly runRows: Page<RunRow>;
  readonly decisions: Page<DecisionRow>;
  /** The lowest and highest finite score, with 0 between them. */
  readonly scoreRange: readonly [number, number];
  readonly errors: readonly string[];
}

export interface QuestionRow {
  readonly id: string;
  readonly question: string;
  readonly kind: string;
  readonly author: string;
  readonly time: number;
  readonly options: readonly string[] | undefined;
  readonly notes: Fields;
  readonly answer: string | undefined;
}

interface InSession {
  readonly session: string;
  /** Defaults to the present. */
  readonly at?: number;
  readonly offset?: number;
}

interface OfArtifact extends InSession {
  readonly id: string;
}

interface Answer extends OfArtifact {
  readonly answer: { readonly option: number } | { readonly text: string; readonly asJson: boolean };
}

/** Each is `POST /api/<name>`, with its argument and its result as JSON. */
export interface Calls {
  store(input: object): StoreInfo;
  sessions(input: { readonly search?: string; readonly offset?: number }): Page<SessionRow>;
  overview(input: InSession): Overview;
  timeline(
    input: InSession & { readonly step?: string },
  ): Page<StepRow> & { readonly pending: string; readonly selected: string | undefined };
  step(input: InSession & { readonly step: string; readonly decisionOffset?: number }): StepDetail;
  commits(input: InSession): Page<CommitRow>;
  commit(input: InSession): CommitDetail | null;
  artifacts(
    input: InSession & { readonly type?: string; readonly search?: string; readonly onlyStale?: boolean },
  ): Page<ArtifactRow> & { readonly types: readonly (readonly [name: string, count: number])[] };
  artifact(input: OfArtifact): ArtifactDetail | null;
  links(input: OfArtifact): Page<LinkRow>;
  versions(input: OfArtifact): Page<VersionRow>;
  why(input: OfArtifact): Page<WhyRow> & { readonly complete: boolean };
  graph(input: InSession & { readonly id?: string }): Graph;
  questions(input: InSession & { readonly answered: boolean }): Page<QuestionRow>;
  answer(input: Answer): { readonly version: number };
}

export type Input<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
export type Output<Name extends keyof Calls> = ReturnType<Calls[Name]>;
