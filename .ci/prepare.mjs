// Installs and builds the workspace, or only what one app needs, with nothing but Node.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pnpm, root } from "./workspace.mjs";

const app = process.argv[2] && `@reactifact/${process.argv[2]}`;
const scope = app ? [`--filter=${app}...`] : [];

// Standard output is left to the app, so that it can be piped.
if (!existsSync(join(root, "node_modules")))
  console.error("Installing and building. The first time takes a minute or two.");
pnpm(["install", "--frozen-lockfile", "--config.confirm-modules-purge=false", ...scope]);
pnpm(["exec", "turbo", "run", "build", "--output-logs=errors-only", "--concurrency=100%", ...scope]);
