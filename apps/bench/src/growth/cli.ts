import { ok, strictEqual } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { openSession, Runtime } from "@reactifact/core";
import { A, copier, counter, filled, type GrowthCases, reporter, sized, withHub } from "./kit.js";
import { sessionsFile, withSqlite } from "./sqlite.js";

const BIN = join(createRequire(import.meta.url).resolve("@reactifact/cli/package.json"), "../dist/bin.js");

/** n artifacts: half are inputs that link to a hub of many versions, and a report read the other half. */
async function storedSession(n: number, folder: string): Promise<string> {
  await withSqlite(folder, async (store) => {
    const session = await openSession(store, "s");
    const context = filled(n / 2, [A], withHub(session.context));
    for (const input of context.list(A)) context.link(input, "supports", "hub");
    await new Runtime({ session, agents: [copier, reporter, counter(n / 10)], savePolicy: "per_turn" }).run({
      maxIterations: n,
    });
  });
  return sessionsFile(folder);
}

async function addressIn(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) {
    const url = /http:[^"]+/.exec(line)?.[0];
    if (url) return url;
  }
  throw new Error("The inspector ended before it printed its address.");
}

/** Each with something that its output must hold. */
const COMMANDS: Record<string, RegExp> = {
  "show s": /report/,
  "log s": /counter/,
  "diff s 0": /A0/,
  "why s report": /reporter/,
  "hash s": /[0-9a-f]{16}/,
  "fork s copy": /copy/,
};

const REQUESTS: Record<string, [call: string, input: object]> = {
  "opening the session": ["overview", {}],
  timeline: ["timeline", {}],
  "a search": ["artifacts", { search: "77" }],
  "a hub and its versions": ["artifact", { id: "hub" }],
  "why a report": ["why", { id: "report" }],
  "the graph around a hub": ["graph", { id: "hub" }],
};

export const trials: GrowthCases = {
  "the command, on n artifacts": sized(5000, async (n, { time, folder }) => {
    const file = await storedSession(n, folder);
    for (const [line, expected] of Object.entries(COMMANDS)) {
      const [command = "", ...rest] = line.split(" ");
      const run = (): string =>
        execFileSync(process.execPath, [BIN, command, file, ...rest], { encoding: "utf8", maxBuffer: Infinity });
      ok(expected.test(await time(run, command)), `The output of "${line}" lacks ${expected}.`);
    }
  }),
  "the inspector, on n artifacts": sized(10_000, async (n, { time, folder }) => {
    const args = [BIN, "inspect", await storedSession(n, folder), "--port", "0", "--json"];
    const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
    // The time limit ends this process with SIGTERM, and the server must not outlive it.
    process.once("SIGTERM", () => {
      server.kill();
      process.exit(1);
    });
    try {
      const url = await addressIn(server.stdout);
      for (const [name, [call, input]] of Object.entries(REQUESTS)) {
        const request = {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: JSON.stringify({ session: "s", ...input }),
        };
        await time(async () => {
          const response = await fetch(`${url}api/${call}`, request);
          strictEqual(response.status, 200, await response.text());
        }, name);
      }
    } finally {
      server.kill();
    }
  }),
};
