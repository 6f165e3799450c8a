import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { defineAgent, openSession, Runtime } from "@reactifact/core";
import { jsonlSink, runTracer } from "@reactifact/tracing";
import { describe, expect, test } from "vitest";
import type { DecisionRow, GraphNode, StepRow } from "../src/inspector/api.js";
import { runIncident } from "./incident.js";
import { ask, inspect, Note, reactifact, scratch } from "./run.js";

const session = "s";
const JSON_TYPE = { "content-type": "application/json" };

async function post(url: string, headers: Record<string, string>, body = "{}") {
  const sent = request(`${url}api/store`, { method: "POST", headers, agent: false }).end(body);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return response.resume().statusCode;
}

describe("the server", () => {
  test("listens on loopback, and refuses foreign, oversized and malformed requests", async () => {
    const { url } = await inspect(scratch().file);
    const { hostname, origin, port } = new URL(url);
    expect(hostname).toBe("127.0.0.1");
    expect(await post(url, { ...JSON_TYPE, origin })).toBe(200);
    expect(await post(url, { ...JSON_TYPE, host: "localhost:9" })).toBe(200);
    expect(await post(url, { ...JSON_TYPE, host: `other.example:${port}` })).toBe(403);
    expect(await post(url, { ...JSON_TYPE, origin: "http://other.example" })).toBe(403);
    expect(await post(url, { ...JSON_TYPE, origin: "http://127.0.0.1:9" })).toBe(403);
    expect(await post(url, { ...JSON_TYPE, "content-length": String(2 ** 20 + 1) })).toBe(413);
    expect(await post(url, { "content-type": "text/plain" })).toBe(400);
    expect(await post(url, JSON_TYPE, "{")).toBe(400);
    expect((await fetch(url)).headers.get("content-security-policy")).toContain("default-src 'none'");
  });

  test("names a port that is taken, and stops cleanly", async () => {
    const { file } = scratch();
    const { url, child } = await inspect(file);
    expect((await reactifact("inspect", file, "--port", new URL(url).port)).stderr).toContain("another --port");
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("takes no answer under --read-only", async () => {
    const { file, store } = scratch();
    await ask(store, session, "q", ["yes"]);
    const { call } = await inspect(file, "--read-only");
    expect((await call("answer", { session, id: "q", answer: { option: 0 } })).error.code).toBe("read_only");
  });

  test("follows a session that is compacted, deleted and begun again", async () => {
    const { file, store } = scratch();
    const written = await runIncident(store, session);
    const { call } = await inspect(file);
    const overview = expect.poll(() => call("overview", { session }), { timeout: 30_000 });
    await overview.toMatchObject({ version: 6 });
    written.context.delete("dns");
    await written.compact();
    await overview.toMatchObject({ version: 7, artifacts: 9 });
    expect((await call("graph", { session, id: "report" })).nodes.length).toBeGreaterThan(3);
    await store.delete(session);
    await overview.toMatchObject({ error: { code: "unknown_session" } });
    await ask(store, session, "q");
    await overview.toMatchObject({ version: 1, openQuestions: 1 });
  });
});

describe("the timeline", () => {
  const outline = (steps: StepRow[]) => steps.map(({ turn, summary }) => `${turn?.number ?? "-"} ${summary}`);

  test("comes from the commits where there is no trace", async () => {
    const { file, store } = scratch();
    await runIncident(store, session);
    const { items } = await (await inspect(file)).call("timeline", { session });
    expect(outline(items)).toEqual([
      "- created Alert",
      "- planner",
      "- investigator ×2",
      "- investigator",
      "- reporter",
    ]);
  });

  test("gives the scheduler's reasons, and leaves out the traces of an earlier session with the same id", async () => {
    const { file, store, traces } = scratch();
    await runIncident(store, session, traces);
    await store.delete(session);
    await runIncident(store, session, traces);
    const { call } = await inspect(file, "--traces", traces);
    const { items } = await call("timeline", { session });
    expect(outline(items)).toEqual([
      "- created Alert",
      "1 planner, pager",
      "1 investigator ×2",
      "1 investigator",
      "1 reporter",
    ]);
    expect(items.reduce((sum: number, step: StepRow) => sum + step.tokens, 0)).toBe(items[1].turn.tokens);
    const { decisions } = await call("step", { session, step: "v4" });
    expect(decisions.items.map(({ action, score }: DecisionRow) => [action, score])).toEqual([
      ["run", 0.62],
      ["run", 0.48],
      ["defer", 0.21],
      ["drop", undefined],
    ]);
    appendFileSync(traces, "something else\n");
    expect((await call("overview", { session })).traceProblem).toContain("not a trace");
  });

  test("shows a turn that failed before it committed anything", async () => {
    const { file, store, traces } = scratch();
    const opened = await openSession(store, session);
    opened.context.create(Note, {});
    const broken = defineAgent({ name: "broken", consumes: [Note], run: () => Promise.reject(new RangeError("no")) });
    const tracer = runTracer({ sinks: [jsonlSink(traces)] });
    await expect(new Runtime({ session: opened, agents: [broken], tracer }).run()).rejects.toThrow("no");
    await tracer.flush();
    const { call } = await inspect(file, "--traces", traces);
    const { items, pending } = await call("timeline", { session });
    expect([items[1].turn.outcome, items[1].failed, pending]).toEqual(["failed", 1, "broken"]);
    expect((await call("step", { session, step: items[1].key })).runRows.items[0].errors[0]).toMatch(/^RangeError/);
  });
});

test("a hub and a long history come in pages, and the graph counts what it leaves out", async () => {
  const { file, store } = scratch();
  const opened = await openSession(store, session);
  const { context } = opened;
  context.create(Note, {}, { id: "hub" });
  for (let number = 1; number <= 1000; number++) {
    context.link(context.create(Note, { number }), "supports", "hub");
    context.update("hub", { number });
  }
  await opened.save();
  const { call } = await inspect(file);
  const hub = { session, id: "hub" };
  const { nodes } = await call("graph", hub);
  expect(nodes.length).toBeLessThan(20);
  expect(nodes.length - 1 + nodes.find(({ id }: GraphNode) => id === "hub").hidden).toBe(1000);
  expect(await call("links", { ...hub, offset: 5000 })).toMatchObject({ total: 1000, offset: 990 });
  expect((await call("links", { ...hub, at: 6 })).total).toBe(2);
  expect((await call("versions", hub)).items[0]).toMatchObject({ artifactVersion: 1001, summary: "changed number" });
  expect((await call("artifacts", { session, search: "NUMBER" })).items).toHaveLength(50);
  expect((await call("artifacts", { session, search: "777" })).total).toBe(2);
});
