import { strictEqual } from "node:assert";
import { type Trial, type Trials, untimed } from "../harness/trial.js";
import { IN_MEMORY } from "./contenders.js";
// Loaded ahead, since the checks are no part of any contender.
import "./work.js";

function importAndTurn(module: string): Trial {
  return (_n, { time, folder }) =>
    time(async () => {
      const loaded = (await import(module)) as { trials: { turns: Trial } };
      await loaded.trials.turns(1, untimed(folder));
    });
}

export const trials: Trials = {
  ...Object.fromEntries(IN_MEMORY.map(({ name, module }) => [name, importAndTurn(module)])),
  async "Importing zod alone"(_n, { time }): Promise<void> {
    const { z } = await time(() => import("zod"));
    strictEqual(z.number().parse(1), 1);
  },
};
