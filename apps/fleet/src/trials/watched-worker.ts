// A worker process that tells its parent about each turn, so that a trial can strike while turns are in flight.
import { isReactifactError, type Tracer } from "@reactifact/core";
import { serve } from "../worker.js";
import type { Report } from "./crew.js";

function report(message: Report): void {
  process.send?.(message);
}

const tracer: Tracer = {
  startTurn({ sessionId: session = "" }) {
    report({ kind: "start", session });
    return {
      record: () => undefined,
      end(end): void {
        const { user, system } = process.cpuUsage();
        const isFenced = end.outcome === "failed" && isReactifactError(end.error, "session_conflict");
        report({ kind: "end", session, isFenced, cpuMs: (user + system) / 1000, bytes: process.memoryUsage.rss() });
      },
    };
  },
};

const orphaned = (): never => process.exit(1);
process.on("disconnect", orphaned);
await serve(JSON.parse(process.argv[2] as string), () => report({ kind: "ready" }), tracer);
process.off("disconnect", orphaned);
process.disconnect();
