// Runs a command beside throwaway servers: node .ci/with-services.mjs COMMAND…
// Each file in services/ exports `start()`, which resolves to `{ env, stop() }` and cleans up after itself if it
// fails. All are started, unless SERVICES names some: SERVICES=postgres.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { constants } from "node:os";
import { basename } from "node:path";

const folder = new URL("services/", import.meta.url);
const known = readdirSync(folder).map((file) => basename(file, ".mjs"));
const wanted = process.env.SERVICES?.split(",") ?? known;
const [command, ...args] = process.argv.slice(2);

const running = [];
let child;
let interruption;

// Handling these keeps this process alive until the servers are stopped.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    interruption = signal;
    child?.kill(signal);
  });
}

const statusAfter = (signal) => 128 + constants.signals[signal];

function fail(error) {
  console.error(`with-services: ${error.message}`);
  process.exitCode ||= 1;
}

async function run() {
  if (!command) throw new Error("Name a command: node .ci/with-services.mjs COMMAND…");
  for (const name of wanted) {
    if (!known.includes(name)) throw new Error(`SERVICES names "${name}"; the services are ${known.join(", ")}.`);
    const { start } = await import(new URL(`${name}.mjs`, folder));
    running.push(await start());
    if (interruption) return statusAfter(interruption);
  }
  const env = Object.assign({}, process.env, ...running.map((service) => service.env));
  child = spawn(command, args, { env, stdio: "inherit" });
  const [status, signal] = await once(child, "exit");
  return status ?? statusAfter(signal);
}

try {
  process.exitCode = await run();
} catch (error) {
  fail(error);
}
for (const service of running.reverse()) {
  try {
    await service.stop();
  } catch (error) {
    fail(error);
  }
}
