import { expect, test } from "vitest";
import { z } from "zod";
import { Context, defineAgent, defineArtifact, Runtime } from "../../src/index.js";

const Job = defineArtifact("Job", z.object({}));

test("an idle backlog that the budget defers is worked off by priority, late arrivals and discards included", async () => {
  const ran = [];
  const idler = (name, priority) =>
    defineAgent({
      name,
      priority,
      whenIdle: true,
      consumes: [Job],
      run: ({ trigger }) => ran.push(`${name}${trigger.id}`),
    });
  const agents = [idler("low", 2), idler("high", 1)];
  const context = new Context();
  const turn = async () => {
    await new Runtime({ context, agents, budget: { maxRuns: 2, overflow: "defer" } }).run();
    return ran.splice(0);
  };
  for (const id of "123") context.create(Job, {}, { id });
  expect(await turn()).toEqual(["high1", "high2"]);
  context.discardPending(({ agent, event }) => agent === "low" && event.artifactId === "1");
  expect(await turn()).toEqual(["high3", "low2"]);
  context.create(Job, {}, { id: "4" });
  expect(await turn()).toEqual(["high4", "low3"]);
  expect(await turn()).toEqual(["low4"]);
  expect(context.pending()).toEqual([]);
});
