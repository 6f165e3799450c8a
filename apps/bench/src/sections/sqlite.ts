import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ON_SQLITE } from "../compare/contenders.js";
import { SIZES } from "../compare/work.js";
import { interleave, medianMs, medianNote, scratchFolder } from "../harness/sampler.js";
import type { Sample } from "../harness/trial.js";
import { count, megabytes, table, times, timing, verdict } from "../report/format.js";
import { type Report, type Section, type Settings, WARM_UP } from "./section.js";

function sampleAll(trial: string, scratch: string, settings: Settings): Sample[][] {
  const jobs = ON_SQLITE.map(({ name, module }) => {
    const folder = join(scratch, name);
    mkdirSync(folder, { recursive: true });
    return { job: { module, trial, n: SIZES.grow, warmUp: WARM_UP, folder } };
  });
  return interleave(jobs, settings).map(({ samples }) => samples);
}

export const sqlite: Section = {
  summary: "grow, saved at each step; its size on disk; reopening it",
  needsPeers: true,
  measure(settings): Report {
    const scratch = scratchFolder();
    try {
      const saved = sampleAll("grow", scratch, settings);
      const reopened = sampleAll("reopen", scratch, settings);
      const bytes = saved.map((samples) => medianNote(samples, "bytes"));
      const leadOf = ([ours = [], peer = []]: Sample[][]): number => medianMs(peer) / medianMs(ours);
      const timings = (all: Sample[][]): string[] => all.map((samples) => timing(samples, settings.samples));
      const [saveLead, reopenLead] = [leadOf(saved), leadOf(reopened)];
      const excess = Number(bytes[0]) / Number(bytes.at(-1));
      const rows = [
        [
          `grow, ${count(SIZES.grow)} (ms)`,
          ...timings(saved),
          `**${times(saveLead)}** LangGraph's speed`,
          verdict("10x", saveLead >= 10),
        ],
        [
          "reopen (ms)",
          ...timings(reopened),
          `**${times(reopenLead)}** LangGraph's speed`,
          verdict("1x", reopenLead >= 1),
        ],
        [
          "On disk",
          ...bytes.map(megabytes),
          `**${times(excess)}** bare SQLite's size`,
          verdict("within 1.3x", excess <= 1.3),
        ],
      ];
      return { text: table(["", ...ON_SQLITE.map(({ name }) => name), "Ratio", "Goal"], rows) };
    } finally {
      rmSync(scratch, { recursive: true });
    }
  },
};
