import type { Commit, Operation, Store } from "@reactifact/core";
import type { Command } from "commander";
import { summariseOperations } from "../describe/commit.js";
import { jsonOf, withJsonData } from "../describe/data.js";
import { dateTime } from "../describe/text.js";
import { openExisting, unknownArtifact } from "../sessions.js";
import { type Line, type Report, toned } from "../terminal/output.js";
import { type LimitOptions, leftOut, rowLimit, table } from "../terminal/table.js";
import { limitOption, reporting, sessionCommand } from "./command.js";

function operationJson(operation: Operation): object {
  if (!("data" in operation)) return operation;
  return { ...withJsonData(operation), before: operation.kind === "update" ? jsonOf(operation.before) : undefined };
}

function touches(operation: Operation, id: string): boolean {
  return "id" in operation ? operation.id === id : operation.from === id || operation.to === id;
}

function commitRow({ version, time, author, event, operations }: Commit): Line {
  const trigger = event ? `${event.artifactId}${event.kind === "created" ? "" : ` (${event.kind})`}` : "";
  return [
    toned("yellow", String(version)),
    dateTime(time),
    author,
    toned("cyan", trigger),
    summariseOperations(operations),
  ];
}

async function log(store: Store, session: string, id: string | undefined, options: LimitOptions): Promise<Report> {
  const { context } = await openExisting(store, session, "full");
  if (id !== undefined && !context.lastWrite(id)) throw unknownArtifact(id, context);
  const all = context
    .history()
    .filter(({ operations }) => id === undefined || operations.some((one) => touches(one, id)));
  const shown = all.slice(Math.max(all.length - rowLimit(options), 0));
  return {
    json: () => shown.map((commit) => ({ ...commit, operations: commit.operations.map(operationJson) })),
    lines: () => [
      ...(all.length > 0
        ? table(["VERSION", "TIME", "BY", "WOKEN BY", "CHANGES"], shown.map(commitRow))
        : [["No commits."]]),
      ...leftOut(shown.length, all.length),
      ...(context.oldestVersion > 0 ? [[toned("dim", `Commits up to ${context.oldestVersion} were compacted.`)]] : []),
    ],
  };
}

export function addLog(program: Command): void {
  sessionCommand(program, "log", "List the commits, oldest first", "app.db chat-1 -n 20", "app.db chat-1 Question-1")
    .argument("[artifact]", "an id, to list only the commits that wrote or linked it")
    .addOption(limitOption("of the last commits"))
    .action(reporting(log));
}
