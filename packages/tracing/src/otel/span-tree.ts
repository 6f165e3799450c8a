import type { Attributes } from "@opentelemetry/api";
import type { Decision } from "@reactifact/core";
import type { GenerationSpan, ModelCallSpan, RunSpan, Timed, ToolCallSpan, Trace, TraceError } from "../trace.js";
import {
  decisionAttributes,
  exceptionAttributes,
  generationAttributes,
  json,
  modelCallAttributes,
  runAttributes,
  toolCallAttributes,
  turnAttributes,
  workAttributes,
} from "./attributes.js";

export interface SpanEvent {
  readonly name: string;
  readonly time: number;
  readonly attributes: Attributes;
}

/** A span to be made, with those beneath it. */
export interface SpanNode {
  readonly name: string;
  readonly timing: Timed;
  readonly attributes: Attributes;
  readonly isClient?: boolean;
  /** Why the operation failed. */
  readonly error?: TraceError;
  readonly events?: readonly SpanEvent[];
  /** Built on demand, so that a large turn's attributes are never all in memory. */
  readonly children?: Iterable<SpanNode>;
}

export function endOf({ startedAt, durationMs }: Timed): number {
  return startedAt + durationMs;
}

export function turnNode(trace: Trace, name: string): SpanNode {
  return {
    name: `invoke_workflow ${name}`,
    timing: trace,
    attributes: turnAttributes(trace, name),
    error: trace.error,
    children: generationNodes(trace),
  };
}

function* generationNodes(trace: Trace): Generator<SpanNode> {
  for (const generation of trace.generations) {
    const time = generation.startedAt;
    const decisions = generation.decisions
      .filter(({ action }) => action !== "run")
      .map((decision) => ({
        name: "reactifact.decision",
        time,
        attributes: { ...workAttributes(decision), ...decisionAttributes(decision) },
      }));
    const matchErrors = generation.matchErrors.map((failure) => ({
      name: "reactifact.match_error",
      time,
      attributes: { ...workAttributes(failure), ...exceptionAttributes(failure.error) },
    }));
    yield {
      name: "generation",
      timing: generation,
      attributes: generationAttributes(generation),
      events: [...decisions, ...matchErrors],
      children: nodesWithin(generation),
    };
  }
}

function* nodesWithin(generation: GenerationSpan): Generator<SpanNode> {
  const decisions = new Map(generation.decisions.map((decision) => [decision.runId, decision]));
  yield* generation.modelCalls.map(modelCallNode);
  for (const run of generation.runs) yield runNode(run, decisions.get(run.runId));
}

function runNode(run: RunSpan, decision: Decision | undefined): SpanNode {
  const time = endOf(run);
  const hasFailed = run.status === "failed" || run.status === "interrupted";
  const retried = hasFailed ? run.errors.slice(0, -1) : run.errors;
  return {
    name: `invoke_agent ${run.agent}`,
    timing: run,
    attributes: { ...runAttributes(run), ...(decision && decisionAttributes(decision)) },
    error: hasFailed ? run.errors.at(-1) : undefined,
    events: [
      ...run.statuses.map((status) => ({
        name: "reactifact.status",
        time: status.time,
        attributes: { "reactifact.status.message": status.message, "reactifact.status.data": json(status.data) },
      })),
      ...retried.map((error) => ({ name: "reactifact.retry", time, attributes: exceptionAttributes(error) })),
      ...run.overwritten.map(({ artifactId, field, earlierRunId }) => ({
        name: "reactifact.overwritten",
        time,
        attributes: {
          "reactifact.artifact.id": artifactId,
          "reactifact.field": field,
          "reactifact.earlier_run.id": earlierRunId,
        },
      })),
      ...run.skipped.map(({ artifactId, operation }) => ({
        name: "reactifact.skipped",
        time,
        attributes: { "reactifact.artifact.id": artifactId, "reactifact.operation": operation },
      })),
    ],
    children: [...run.modelCalls.map(modelCallNode), ...run.toolCalls.map((call) => toolCallNode(call, run.agent))],
  };
}

function modelCallNode(call: ModelCallSpan): SpanNode {
  const name = call.model ? `chat ${call.model}` : "chat";
  return { name, timing: call, attributes: modelCallAttributes(call), isClient: true, error: call.error };
}

function toolCallNode(call: ToolCallSpan, agent: string): SpanNode {
  return {
    name: `execute_tool ${call.name}`,
    timing: call,
    attributes: toolCallAttributes(call, agent),
    error: call.error,
  };
}
