import { expect, test } from "vitest";
import { z } from "zod";
import { Context, defineAgent, defineArtifact, ReactifactError, Runtime } from "../../src/index.js";

const Job = defineArtifact("Job", z.object({}));
const Result = defineArtifact("Result", z.object({ text: z.string() }));

function setUp(settings) {
  const context = new Context();
  context.create(Job, {});
  const worker = defineAgent({
    name: "worker",
    consumes: [Job],
    produces: [Result],
    recover: (error, { effects }) => effects.create(Result, { text: `gave up: ${error.code ?? error.message}` }),
    ...settings,
  });
  return {
    runtime: new Runtime({ context, agents: [worker] }),
    texts: () => context.list(Result).map(({ data }) => data.text),
  };
}

test("recover gets the last attempt's error and none of its writes, and the run counts once", async () => {
  const { runtime, texts } = setUp({
    retry: { attempts: 2 },
    run({ effects, attempt }) {
      effects.create(Result, { text: "half done" });
      throw new Error(`attempt ${attempt}`);
    },
  });
  expect(await runtime.run()).toMatchObject({ outcome: "completed", runs: 1, errors: 0 });
  expect(texts()).toEqual(["gave up: attempt 2"]);
});

test("recover catches a timeout, under a cap too", async () => {
  const { runtime, texts } = setUp({ timeoutMs: 5, concurrencyLimit: 1, run: () => new Promise(() => {}) });
  await runtime.run();
  expect(texts()).toEqual(["gave up: agent_timeout"]);
});

test("what recover throws is the run's failure, and it is not tried again", async () => {
  let calls = 0;
  const { runtime } = setUp({
    retry: { attempts: 5, when: (error) => error.message !== "first" },
    run: () => Promise.reject(new Error("first")),
    recover: () => Promise.reject(new Error(`recovery ${++calls}`)),
  });
  await expect(runtime.run()).rejects.toThrow("recovery 1");
});

test("recover hides neither an abort nor a replay miss", async () => {
  const controller = new AbortController();
  const aborted = setUp({
    run({ signal }) {
      controller.abort();
      signal.throwIfAborted();
    },
  });
  expect((await aborted.runtime.run({ signal: controller.signal })).outcome).toBe("aborted");
  const missed = setUp({ run: () => Promise.reject(new ReactifactError("replay_miss", "no")) });
  await expect(missed.runtime.run()).rejects.toMatchObject({ code: "replay_miss" });
  expect([...aborted.texts(), ...missed.texts()]).toEqual([]);
});
