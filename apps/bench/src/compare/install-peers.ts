import { execSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { PEERS_FOLDER } from "./contenders.js";

/** Installs the peers, unless they are already as their lock file says. */
export function installPeers(): void {
  const lock = new URL("package-lock.json", PEERS_FOLDER);
  const installed = new URL("node_modules/.installed-lock.json", PEERS_FOLDER);
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(lock))) return;
  console.error("Installing the peers…");
  // No peer needs its scripts: they all use the workspace's build of SQLite.
  execSync("npm ci --ignore-scripts --loglevel=error", { cwd: PEERS_FOLDER, stdio: ["ignore", 2, 2] });
  copyFileSync(lock, installed);
}
