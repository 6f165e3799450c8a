import { createRequire } from "node:module";
import { Worker, type WorkerOptions } from "@temporalio/worker";
import { activitiesFor, HEARTBEAT_MS } from "./activities.js";
import { checkName, checkWhole, DEFAULT_TASK_QUEUE } from "./options.js";
import { settle, type TurnSettings } from "./settings.js";

export interface SessionWorkerOptions extends TurnSettings {
  /** Names the fleet. Its workers share a store and agents. Defaults to "reactifact". */
  readonly taskQueue?: string;
  /** How many turns this worker runs at once. Defaults to 100. */
  readonly maxTurns?: number;
  /** How long turns get to finish after SIGTERM, before they are saved and handed over. Defaults to 20 seconds. */
  readonly drainMs?: number;
  /** Passed to Temporal's `Worker.create`: above all, `connection` and `namespace`. */
  readonly temporal?: Omit<WorkerOptions, "taskQueue" | "activities" | "workflowsPath">;
}

/** A Temporal worker that runs sessions' turns. `run()` resolves once it has drained, after SIGTERM or `shutdown()`. */
export async function sessionWorker(options: SessionWorkerOptions): Promise<Worker> {
  const { taskQueue = DEFAULT_TASK_QUEUE, maxTurns = 100, drainMs = 20_000, temporal = {}, ...rest } = options;
  checkName("taskQueue", taskQueue);
  checkWhole("maxTurns", maxTurns, 1);
  checkWhole("drainMs", drainMs, 0);
  const settings = settle(rest);
  // Turns wait out a store's outage, so a wrong address would otherwise look like a slow fleet.
  await settings.store.list({ limit: 1 });
  const workflowsPath = createRequire(import.meta.url).resolve("@reactifact/temporal/workflow");
  return await Worker.create({
    maxConcurrentActivityTaskExecutions: temporal.tuner ? undefined : maxTurns,
    shutdownGraceTime: Math.max(1, drainMs),
    maxHeartbeatThrottleInterval: HEARTBEAT_MS,
    // A session's history is short, so replaying it elsewhere is quicker than waiting for a worker that may be gone.
    stickyQueueScheduleToStartTimeout: "2s",
    ...temporal,
    taskQueue,
    activities: activitiesFor(settings),
    workflowsPath: temporal.workflowBundle ? undefined : workflowsPath,
  });
}
