import assert from "node:assert/strict";
import { Context, defineAgent, defineArtifact, Runtime } from "@reactifact/core";
import { uncertaintyPolicy } from "@reactifact/scheduler";
import { z } from "zod";

const Task = defineArtifact("Task", z.object({}));
const ran: string[] = [];
const agents = ["a", "b"].map((name) => defineAgent({ name, consumes: [Task], run: () => ran.push(name) }));
const scheduler = uncertaintyPolicy({ metric: (_context, agent) => (agent.name === "b" ? 1 : 0), rankLimit: 1 });

const context = new Context();
context.create(Task, {});
await new Runtime({ context, agents, scheduler }).run();
assert.deepEqual(ran, ["b"]);
