import type { Store } from "@reactifact/core";
import { contextHash } from "@reactifact/replay";
import type { Command } from "commander";
import { openAt } from "../sessions.js";
import type { Report } from "../terminal/output.js";
import { type AtOptions, atOption, reporting, sessionCommand } from "./command.js";

async function hashOf(store: Store, session: string, { at }: AtOptions): Promise<Report> {
  const { view } = await openAt(store, session, at);
  const hash = contextHash(view);
  return { json: () => ({ session, version: view.version, hash }), lines: () => [[hash]] };
}

export function addHash(program: Command): void {
  sessionCommand(
    program,
    "hash",
    "Print the SHA-256 of the artifacts and links",
    "app.db chat-1",
    "app.db chat-1 --at 3",
  )
    .addOption(atOption())
    .action(reporting(hashOf));
}
