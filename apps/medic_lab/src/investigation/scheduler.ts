import type { Scheduler } from "@reactifact/core";
import { relationBalanceMetric, uncertaintyPolicy } from "@reactifact/scheduler";

/** Investigates the most contradicted open hypothesis next. The others wait, and are ranked again on what it finds. */
export function medicLabScheduler(): Scheduler {
  return uncertaintyPolicy({ metric: relationBalanceMetric(), rankLimit: 1, overflow: "defer" });
}
