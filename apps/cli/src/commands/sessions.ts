import type { Store } from "@reactifact/core";
import type { Command } from "commander";
import { dateTime, grouped } from "../describe/text.js";
import { listSessions } from "../sessions.js";
import type { Report } from "../terminal/output.js";
import { type LimitOptions, leftOut, rowLimit, table } from "../terminal/table.js";
import { limitOption, reporting, storeCommand } from "./command.js";

async function sessions(store: Store, options: LimitOptions): Promise<Report> {
  const all = await listSessions(store);
  const shown = all.slice(0, rowLimit(options));
  return {
    json: () => shown,
    lines() {
      if (all.length === 0) return [["This store has no sessions yet."]];
      const rows = shown.map(({ id, position, updatedAt }) => [id, dateTime(updatedAt), grouped(position + 1)]);
      return [...table(["SESSION", "LAST SAVED", "SAVES"], rows), ...leftOut(shown.length, all.length)];
    },
  };
}

export function addSessions(program: Command): void {
  storeCommand(program, "sessions", "List the sessions, last saved first", "app.db", "postgres://app@localhost/app")
    .addOption(limitOption("sessions"))
    .action(reporting(sessions));
}
