import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { defineArtifact, openSession } from "@reactifact/core";
import { sqliteStore } from "@reactifact/store-sqlite";
import { z } from "zod";

const BIN = "node_modules/.bin/reactifact";
const store = sqliteStore("app.db");
const session = await openSession(store, "first");
session.context.create(defineArtifact("Note", z.object({ text: z.string() })), { text: "kept" });
await session.save();
await store.close();
assert.match(execFileSync(BIN, ["show", "app.db", "first"], { encoding: "utf8" }), /kept/);

const inspector = spawn(BIN, ["inspect", "app.db", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
try {
  let url: string | undefined;
  for await (const line of createInterface({ input: inspector.stdout })) {
    url = /http:\/\/\S+/.exec(line)?.[0];
    if (url) break;
  }
  assert.ok(url, "the inspector prints its address");
  const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())?.[1];
  assert.ok(script, "the page has a script");
  assert.match((await fetch(new URL(script, url))).headers.get("content-type") ?? "", /javascript/);
} finally {
  inspector.kill();
}
