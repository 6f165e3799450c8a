// Installs and builds the workspace, or only what one app needs, with nothing but Node.
// All output goes to standard error, so that an app's own output can be piped.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
const app = process.argv[2] && `@reactifact/${process.argv[2]}`;
const scope = app ? [`--filter=${app}...`] : [];

function pnpm(...args) {
  const { status } = spawnSync("npx", ["--yes", packageManager, ...args], {
    cwd: root,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
  });
  if (status !== 0) process.exit(status ?? 1);
}

pnpm("install", "--frozen-lockfile", "--config.confirm-modules-purge=false", "--loglevel=warn", ...scope);
pnpm("exec", "turbo", "run", "build", "--output-logs=errors-only", "--concurrency=100%", ...scope);
