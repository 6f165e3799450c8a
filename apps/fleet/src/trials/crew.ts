import { type ChildProcess, fork } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createRequire } from "node:module";
import type { WorkerSettings } from "../worker.js";

export type Report =
  | { kind: "ready" }
  | { kind: "start"; session: string }
  | { kind: "end"; session: string; isFenced: boolean; cpuMs: number; bytes: number };

const KEPT_LOG_LENGTH = 4000;

/** A worker process, as its reports show it. */
export interface Member {
  readonly process: ChildProcess;
  readonly exited: Promise<unknown>;
  /** The sessions whose turns it has begun, and that nobody has ended or taken over. */
  readonly turns: Set<string>;
  isReady: boolean;
  /** Turns that it went on with after losing them, and whose save the store refused. */
  fenced: number;
  cpuMs: number;
  bytes: number;
}

/** The worker processes of a trial. */
export class Crew {
  readonly members: Member[] = [];
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #fault: Error | undefined = undefined;

  constructor(private readonly settings: WorkerSettings) {}

  async hire(): Promise<Member> {
    const program = createRequire(import.meta.url).resolve("#watched-worker");
    const child = fork(program, [JSON.stringify(this.settings)], {
      execArgv: [],
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const exited = once(child, "close");
    const member: Member = { process: child, exited, turns: new Set(), isReady: false, fenced: 0, cpuMs: 0, bytes: 0 };
    this.members.push(member);
    let log = "";
    child.stderr?.setEncoding("utf8").on("data", (text) => {
      log = (log + text).slice(-KEPT_LOG_LENGTH);
    });
    child.on("message", (report: Report) => this.#hear(member, report));
    child.on("close", (status, signal) => {
      const wasMeant = child.killed && (status === 0 || signal === "SIGKILL");
      if (!wasMeant) this.#fault ??= new Error(`A worker ended with ${signal ?? `status ${status}`}:\n${log}`);
      this.changed();
    });
    await this.until(() => member.isReady);
    return member;
  }

  /** Makes `until` look again. */
  changed(): void {
    this.#changes.emit("change");
  }

  /** Rejects if a worker ends by itself, or drains badly. */
  async until(isMet: () => boolean): Promise<void> {
    while (!this.#fault && !isMet()) await once(this.#changes, "change");
    if (this.#fault) throw this.#fault;
  }

  async stop(member: Member, signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    member.process.kill(signal);
    await member.exited;
  }

  async dismiss(): Promise<void> {
    await Promise.all(this.members.map((member) => this.stop(member, "SIGKILL")));
  }

  #hear(member: Member, report: Report): void {
    if (report.kind === "ready") member.isReady = true;
    else if (report.kind === "start") {
      for (const other of this.members) other.turns.delete(report.session);
      member.turns.add(report.session);
    } else {
      member.turns.delete(report.session);
      member.fenced += Number(report.isFenced);
      member.cpuMs = report.cpuMs;
      member.bytes = Math.max(member.bytes, report.bytes);
    }
    this.changed();
  }
}
