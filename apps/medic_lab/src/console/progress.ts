import type { Commit, ContextView, Decision } from "@reactifact/core";
import { Evidence, Hypothesis, Reading } from "../investigation/artifacts.js";
import type { Investigation, RunOptions } from "../investigation/investigation.js";
import { TINTS } from "./show-report.js";
import { plain, type Screen } from "./terminal.js";

const NO_FINDING = {
  nothing: "has nothing more on the question",
  misquote: "does not hold the model's quote: rejected",
};

/** Runs an investigation until it needs a person, and tells which hypothesis is taken next, why, and what it finds. */
export async function showProgress(screen: Screen, investigation: Investigation, options: RunOptions): Promise<void> {
  const { context } = investigation;
  let decisions: Decision[] = [];
  let version = context.version;
  let hasStarted = false;
  for await (const event of investigation.run(options)) {
    if (event.type === "generation_start") [decisions, version] = [[], event.version];
    else if (event.type === "decision") decisions.push(event);
    else if (event.type === "run_start" && event.agent === "investigator") {
      if (!hasStarted) screen.line();
      hasStarted = true;
      showChoice(screen, context.at(version), event.event.artifactId, decisions);
    } else if (event.type === "commit" && event.commit.author === "investigator") {
      showReadings(screen, context, event.commit);
    }
  }
}

function showChoice(screen: Screen, context: ContextView, id: string, decisions: Decision[]): void {
  const { cyan } = screen.colors;
  const score = decisions.find(({ action }) => action === "run")?.score ?? 0;
  const overtakes = score > 0 && decisions.some((other) => (other.score ?? 0) < score);
  const balance = `${context.incoming(id, "contradicts").length} against, ${context.incoming(id, "supports").length} for`;
  screen.line(plain(context.get(id, Hypothesis)?.data.statement ?? id), cyan("▸ "));
  if (overtakes) screen.line(cyan(`moves ahead as the most contradicted: ${balance}`), "    ");
}

function showReadings(screen: Screen, context: ContextView, { operations }: Commit): void {
  const { colors } = screen;
  const created = operations.flatMap((operation) =>
    operation.kind === "create" ? (context.get(operation.id) ?? []) : [],
  );
  if (created.length === 0) screen.line(colors.dim("nothing more to read"), "    ");
  for (const artifact of created) {
    if (Evidence.is(artifact)) {
      const { answer, document } = artifact.data;
      screen.line(plain(document), `    ${colors[TINTS[answer]](answer.padEnd(6))}`);
    } else if (Reading.is(artifact) && artifact.data.outcome !== "finding") {
      screen.line(colors.dim(`${plain(artifact.data.document)} ${NO_FINDING[artifact.data.outcome]}`), "    ");
    }
  }
}
