import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { freePort } from "../free-port.mjs";

const execute = promisify(execFile);
const TOOLS = fileURLToPath(new URL("../tools/bin", import.meta.url));
const START_WITHIN_MS = 90_000;
const KEPT_LOG_LENGTH = 4000;

function findProgram() {
  const folders = [...(process.env.PATH ?? "").split(delimiter), TOOLS];
  const found = folders.map((folder) => join(folder, "temporal")).find((path) => existsSync(path));
  if (found) return found;
  throw new Error("Temporal is not installed. Run .ci/install-services.sh, or put the `temporal` command on the PATH.");
}

/** Starts an empty Temporal development server on loopback, and names it in TEMPORAL_ADDRESS. */
export async function start() {
  const program = findProgram();
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  // Both version checks would call Temporal's own servers.
  const env = { ...process.env, TEMPORAL_VERSION_CHECK_DISABLED: "1" };
  const offline = ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"];
  const args = ["server", "start-dev", "--ip", "127.0.0.1", "--port", String(port), "--headless", ...offline];
  // In a process group of its own, so that Ctrl-C leaves it up while the workers drain.
  const server = spawn(program, args, { env, stdio: ["ignore", "ignore", "pipe"], detached: true });
  await once(server, "spawn");
  const closed = once(server, "close");
  let log = "";
  server.stderr.setEncoding("utf8").on("data", (text) => {
    log = (log + text).slice(-KEPT_LOG_LENGTH);
  });

  async function stop() {
    server.kill("SIGKILL");
    await closed;
  }

  const probe = ["workflow", "count", "--address", address, "--namespace", "default"];
  const deadline = Date.now() + START_WITHIN_MS;
  for (;;) {
    try {
      await execute(program, probe, { env, timeout: 10_000 });
      return { env: { TEMPORAL_ADDRESS: address }, stop };
    } catch (error) {
      if (server.exitCode !== null || Date.now() > deadline) {
        await stop();
        throw new Error(`Temporal did not start. ${error.message}${log}`);
      }
      await sleep(250);
    }
  }
}
