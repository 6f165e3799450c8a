import type { Tracer } from "@reactifact/core";
import { sessionWorker } from "@reactifact/temporal/worker";
import { DefaultLogger, NativeConnection, Runtime } from "@temporalio/worker";
import { refundDesk } from "./agents.js";
import { temporalAddress, unreachable, withStore } from "./servers.js";

export interface WorkerSettings {
  readonly taskQueue: string;
  readonly maxTurns: number;
  readonly modelMs: number;
}

/** Runs turns until SIGTERM or Ctrl-C, and then drains. */
export async function serve(
  { taskQueue, maxTurns, modelMs }: WorkerSettings,
  onReady: () => void,
  tracer?: Tracer,
): Promise<void> {
  Runtime.install({ logger: new DefaultLogger("WARN") });
  await withStore(async (store) => {
    const connection = await NativeConnection.connect({ address: temporalAddress }).catch(unreachable);
    try {
      const worker = await sessionWorker({
        store,
        agents: refundDesk(modelMs),
        budget: { maxRuns: 20, maxSeconds: 120 },
        tracer,
        taskQueue,
        maxTurns,
        temporal: { connection },
      });
      const running = worker.run();
      onReady();
      await running;
    } finally {
      await connection.close();
    }
  });
}
