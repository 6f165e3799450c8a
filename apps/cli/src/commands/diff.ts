import type { Store } from "@reactifact/core";
import { type Diff, diff, diffVersions, formatDiff } from "@reactifact/replay";
import type { Command } from "commander";
import { jsonOf, withJsonData } from "../describe/data.js";
import { openAt, openExisting } from "../sessions.js";
import { linesOf, type Report, type Tone, toned } from "../terminal/output.js";
import { reporting, sessionCommand, wholeNumber } from "./command.js";

type Version = number | undefined;

interface Side {
  readonly session: string;
  readonly version: number;
}

const TONES: Readonly<Record<string, Tone>> = { "+": "green", "-": "red", "~": "yellow" };

function report(from: Side, to: Side, found: Diff): Report {
  return {
    json: () => ({
      from,
      to,
      ...found,
      added: found.added.map(withJsonData),
      removed: found.removed.map(withJsonData),
      changed: found.changed.map((change) => ({
        ...change,
        before: withJsonData(change.before),
        after: withJsonData(change.after),
        fields: change.fields.map((field) => ({ ...field, before: jsonOf(field.before), after: jsonOf(field.after) })),
      })),
    }),
    lines: () => [
      [toned("bold", `${from.session} at version ${from.version} → ${to.session} at version ${to.version}`)],
      ...linesOf(formatDiff(found), (line) => TONES[line.charAt(0)]),
    ],
  };
}

async function compare(
  store: Store,
  session: string,
  from: Version,
  to: Version,
  options: { with?: string },
): Promise<Report> {
  if (options.with !== undefined) {
    const { view: before } = await openAt(store, session, from);
    const { view: after } = await openAt(store, options.with, to);
    return report(
      { session, version: before.version },
      { session: options.with, version: after.version },
      diff(before, after),
    );
  }
  const { context } = await openExisting(store, session, "full");
  const first = from ?? Math.max(context.version - 1, context.oldestVersion);
  const second = to ?? context.version;
  return report({ session, version: first }, { session, version: second }, diffVersions(context, first, second));
}

export function addDiff(program: Command): void {
  const examples = ["app.db chat-1", "app.db chat-1 3 7", "app.db chat-1 --with chat-1-retry"];
  sessionCommand(program, "diff", "Compare two versions, or two sessions", ...examples)
    .argument("[from]", "a version (default: the one before the last; with --with, the last)", wholeNumber)
    .argument("[to]", "a version (default: the last)", wholeNumber)
    .option("--with <session>", "take the second side from another session, such as a fork")
    .action(reporting(compare));
}
