import { strictEqual } from "node:assert";
import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { range } from "../compare/work.js";
import { type GrowthCases, sized } from "./kit.js";

const TSC = "node_modules/typescript/bin/tsc";
const FLAGS = "--noEmit --strict --skipLibCheck --module nodenext --target es2023".split(" ");

function program(n: number): string {
  const type = (at: number): string => `T${at % n}`;
  const types = range(n).map(
    (at) =>
      `const ${type(at)} = defineArtifact("${type(at)}", z.object({ key: z.string(), tags: z.array(z.string()), own${at}: z.number().optional() }));`,
  );
  const agents = range(n).map(
    (at) => `const agent${at} = defineAgent({
      name: "agent${at}",
      consumes: [
        consume(${type(at)}, { when: ({ data }) => data.own${at} !== 0 }),
        join([${type(at + 1)}, ${type(at + 2)}], { key: ({ data }) => data.key }),
      ],
      produces: [${type(at + 3)}],
      async run({ trigger, inputs, effects }) {
        const tags = inputs.all(${type(at + 1)}).map(({ data }) => data.key);
        effects.create(${type(at + 3)}, { key: trigger.data.key, tags }).link("from", trigger);
      },
    });`,
  );
  return [
    'import { Context, consume, defineAgent, defineArtifact, join, Runtime } from "@reactifact/core";',
    'import { z } from "zod";',
    ...types,
    ...agents,
    `await new Runtime({ context: new Context(), agents: [${range(n).map((at) => `agent${at}`)}] }).run();`,
  ].join("\n");
}

export const trials: GrowthCases = {
  "`tsc` on n agents and n types": sized(10, async (n, { time, folder }) => {
    symlinkSync(
      fileURLToPath(new URL("../../node_modules", import.meta.url)),
      join(folder, "node_modules"),
      "junction",
    );
    writeFileSync(join(folder, "program.mts"), program(n));
    const { status, stdout } = await time(() =>
      spawnSync(process.execPath, [TSC, ...FLAGS, "program.mts"], { cwd: folder, encoding: "utf8" }),
    );
    strictEqual(status, 0, stdout);
  }),
};
