import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "../free-port.mjs";

const execute = promisify(execFile);
const DEBIAN_VERSIONS = "/usr/lib/postgresql";
const isRoot = process.getuid?.() === 0;

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
function findPrograms() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a) : [];
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, "bin")),
  ];
  const found = folders.find((folder) => ["initdb", "pg_ctl"].every((name) => existsSync(join(folder, name))));
  if (found) return found;
  throw new Error("PostgreSQL is not installed. Run `apt-get install postgresql`, or put its initdb on the PATH.");
}

/** Starts an empty PostgreSQL on loopback, and names it in POSTGRES_URL. */
export async function start() {
  const programs = findPrograms();
  const home = mkdtempSync(join(tmpdir(), "reactifact-postgres-"));
  const [data, log, passwordFile] = ["data", "log", "password"].map((name) => join(home, name));

  // PostgreSQL refuses to run as root.
  function run(program, ...args) {
    const line = [...(isRoot ? ["runuser", "-u", "postgres", "--"] : []), join(programs, program), "-D", data, ...args];
    return execute(line[0], line.slice(1), { cwd: home });
  }

  async function stop() {
    try {
      if (existsSync(join(data, "postmaster.pid"))) await run("pg_ctl", "stop", "--mode=immediate");
    } finally {
      rmSync(home, { recursive: true, force: true });
    }
  }

  try {
    const password = randomUUID();
    writeFileSync(passwordFile, password);
    if (isRoot) await execute("chown", ["-R", "postgres", home]);
    const login = ["--username=postgres", "--auth=scram-sha-256", `--pwfile=${passwordFile}`];
    await run("initdb", ...login, "--encoding=UTF8", "--locale=C", "--no-sync");
    const port = await freePort();
    const settings = `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\n`;
    appendFileSync(join(data, "postgresql.conf"), settings);
    await run("pg_ctl", "start", "--log", log);
    return { env: { POSTGRES_URL: `postgres://postgres:${password}@127.0.0.1:${port}/postgres` }, stop };
  } catch (error) {
    const serverLog = existsSync(log) ? readFileSync(log, "utf8") : "";
    await stop();
    throw new Error(`PostgreSQL did not start. ${error.message}${serverLog}`);
  }
}
