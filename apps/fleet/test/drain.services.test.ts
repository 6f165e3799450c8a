import { randomUUID } from "node:crypto";
import { openSession } from "@reactifact/core";
import { sessionClient } from "@reactifact/temporal";
import { expect, it, onTestFinished } from "vitest";
import { Request } from "../src/agents.js";
import { withStore, withTemporal } from "../src/servers.js";
import { Crew } from "../src/trials/crew.js";

it("finishes the turn in flight after SIGTERM, and exits with status 0", async () => {
  const name = randomUUID();
  const crew = new Crew({ taskQueue: name, maxTurns: 1, modelMs: 500 });
  onTestFinished(() => crew.dismiss());
  const worker = await crew.hire();
  const started = crew.until(() => worker.turns.size === 1);
  await withTemporal((temporal) =>
    sessionClient(temporal, { taskQueue: name }).send(name, (write) => write.create(Request, { text: "a lamp" })),
  );
  await started;
  await crew.stop(worker, "SIGTERM");
  expect(worker.process.exitCode).toBe(0);
  const { context } = await withStore((store) => openSession(store, name));
  expect(context.pendingQuestions().map(({ id }) => id)).toEqual(["approve-Request-1"]);
});
