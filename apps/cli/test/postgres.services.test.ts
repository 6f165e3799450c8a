import { randomUUID } from "node:crypto";
import { contextHash } from "@reactifact/replay";
import { postgresStore } from "@reactifact/store-postgres";
import { expect, onTestFinished, test } from "vitest";
import { runIncident } from "./incident.js";
import { inspect, json, reactifact } from "./run.js";

if (!process.env.POSTGRES_URL) throw new Error("These tests need POSTGRES_URL. Run them with `npm run test:services`.");
const server = new URL(process.env.POSTGRES_URL);
// A server that trusts local connections ignores it.
server.password ||= "hunter2";
const { href: url, password } = server;

const uniqueSchema = () => `cli_${randomUUID().replaceAll("-", "")}`;

test("the commands and the inspector work on PostgreSQL, and never show its password", async () => {
  const schema = uniqueSchema();
  const store = postgresStore(url, { schema });
  onTestFinished(() => store.close());
  const { context } = await runIncident(store, "s");
  const inSchema = ["--schema", schema];
  expect((await json("hash", url, "s", ...inSchema)).hash).toBe(contextHash(context));
  await json("fork", url, "s", "copy", ...inSchema);
  await json("answer", url, "copy", "rollback", "no", ...inSchema);
  await json("delete", url, "s", "--yes", ...inSchema);
  expect(await json("sessions", url, ...inSchema)).toMatchObject([{ id: "copy" }]);

  const { call } = await inspect(url, ...inSchema);
  expect(await call("overview", { session: "copy" })).toMatchObject({ version: 7, openQuestions: 0 });
  expect((await call("store")).label).toBe(`${server.protocol}//${server.host}${server.pathname}`);
});

test("a mistyped schema or database is an error, and creates nothing", async () => {
  const schema = uniqueSchema();
  for (const command of ["sessions", "inspect"]) {
    expect((await reactifact(command, url, "--schema", schema)).stderr).toContain("no Reactifact tables");
  }
  const { status, stderr } = await reactifact("sessions", Object.assign(new URL(url), { pathname: "typo" }).href);
  expect([status, stderr]).toEqual([1, expect.stringContaining('"typo" does not exist')]);
  expect(stderr).not.toContain(password);
});
