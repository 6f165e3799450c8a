import { type ArtifactOf, defineArtifact } from "@reactifact/core";
import { z } from "zod";
import type { Writer } from "../src/index.js";

const Task = defineArtifact("Task", z.object({ n: z.number() }));
declare const write: Writer;
declare const task: ArtifactOf<typeof Task>;

write.create(Task, { n: 1 });
write.update(task, { n: 2 });
// @ts-expect-error The data must fit the type.
write.create(Task, { n: "one" });
// @ts-expect-error So must the fields.
write.update(task, { n: "two" });
