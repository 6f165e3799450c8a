// The static checks: lint and format, layers, and types.
import "./prepare.mjs";
import { join } from "node:path";
import { pnpm, run } from "./workspace.mjs";

const shown = { stdio: "inherit" };
run(join(import.meta.dirname, "node_modules/.bin/biome"), ["ci", "--error-on-warnings"], shown);
run("node", [".ci/check-layers.mjs"], shown);
pnpm(["exec", "turbo", "run", "typecheck", "--output-logs=errors-only", "--concurrency=100%"], shown);
run(join(import.meta.dirname, "node_modules/.bin/tsc"), ["-p", ".ci"], shown);
