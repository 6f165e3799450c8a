import { strictEqual } from "node:assert";
import { memorySink, runTracer } from "@reactifact/tracing";
import { programs } from "./programs.js";
import { checked, type Form, SIZES, type Workload } from "./work.js";

function traced(workload: Workload, captureContent: boolean): Form {
  return async (n, probe) => {
    const sink = memorySink();
    const tracer = runTracer({ sinks: [sink], captureContent });
    const result = await programs(tracer)[workload](n, probe);
    await probe.time(() => tracer.flush());
    strictEqual(sink.traces.length, workload === "turns" ? n : 1);
    return result;
  };
}

const idle = programs({ startTurn: () => ({ record() {}, end() {} }) });

export const trials = checked(
  Object.fromEntries(
    (Object.keys(SIZES) as Workload[]).flatMap((workload) => [
      [`${workload}: off`, programs()[workload]],
      [`${workload}: idle`, idle[workload]],
      [`${workload}: on`, traced(workload, false)],
      [`${workload}: content`, traced(workload, true)],
    ]),
  ),
);
