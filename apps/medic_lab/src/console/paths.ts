import { dirname, join, resolve } from "node:path";
import envPaths from "env-paths";

/**
 * Resolves a path against the folder where the user typed the command. `npm start` moves to its package's folder and
 * leaves the user's in INIT_CWD. Every descendant of any npm script inherits that variable, so it counts only when the
 * script that npm is running names this program.
 */
export function typedPath(path: string, env = process.env): string {
  const startedByNpm =
    /medic_lab\/dist\/\w+\.js/.test(env.npm_lifecycle_script ?? "") &&
    dirname(env.npm_package_json ?? "") === process.cwd();
  return resolve((startedByNpm && env.INIT_CWD) || ".", path);
}

/** One file for each user, so that a session can be resumed from any folder. */
export function defaultStorePath(): string {
  return join(envPaths("medic_lab", { suffix: "" }).data, "sessions.db");
}
