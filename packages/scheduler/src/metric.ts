import { type Agent, type ArtifactEvent, type ContextView, ReactifactError } from "@reactifact/core";

/** Scores a candidate. Higher runs first. */
export type Metric = (context: ContextView, agent: Agent, event: ArtifactEvent) => number;

export interface RelationBalanceOptions {
  /** Defaults to "supports". */
  readonly supportRelation?: string;
  /** Defaults to "contradicts". */
  readonly contradictRelation?: string;
  /** Defaults to 1. */
  readonly supportWeight?: number;
  /** Defaults to 1. */
  readonly contradictWeight?: number;
}

/** Puts first the artifact that is most in doubt: its incoming contradictions, less its incoming support. */
export function relationBalanceMetric({
  supportRelation = "supports",
  contradictRelation = "contradicts",
  supportWeight = 1,
  contradictWeight = 1,
}: RelationBalanceOptions = {}): Metric {
  for (const [name, weight] of Object.entries({ supportWeight, contradictWeight })) {
    if (Number.isFinite(weight)) continue;
    throw new ReactifactError(
      "invalid_definition",
      `relationBalanceMetric: ${name} must be a finite number; got ${weight}.`,
    );
  }
  return (context, _agent, { artifactId }) =>
    contradictWeight * context.countIncoming(artifactId, contradictRelation) -
    supportWeight * context.countIncoming(artifactId, supportRelation);
}
