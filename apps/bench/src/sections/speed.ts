import { least } from "d3-array";
import { IN_MEMORY, OURS } from "../compare/contenders.js";
import { SIZES } from "../compare/work.js";
import { interleave, medianMs } from "../harness/sampler.js";
import { speedChart } from "../report/charts.js";
import { count, table, times, timing, verdict } from "../report/format.js";
import { chosen, type Report, runsOn, type Section, WARM_UP } from "./section.js";

const GOAL = 3;

export const speed = {
  summary: "four workloads in memory, beside the peers",
  needsPeers: true,
  runsOnAnyNode: true,
  measure(settings): Report {
    const contenders = IN_MEMORY.filter((contender) => runsOn(contender, settings));
    const columns = chosen(Object.entries(SIZES), settings, ([name]) => name).map(([workload, n]) => {
      const jobs = contenders.map((one) => ({
        ...one,
        job: { module: one.module, trial: workload, n, warmUp: WARM_UP },
      }));
      const results = interleave(jobs, settings).map((result) => ({
        ...result,
        workload,
        ms: medianMs(result.samples),
      }));
      const rival = least(
        results.filter(({ isPeer }) => isPeer),
        ({ ms }) => ms,
      );
      const lead = Number(rival?.ms) / Number(results.find(({ name }) => name === OURS)?.ms);
      return { title: `${workload}, ${count(n)}`, results, rival, lead };
    });
    const rows = [
      ...contenders.map(({ name }, at) => [
        name,
        ...columns.map(({ results }) => timing(results[at]?.samples ?? [], settings.samples)),
      ]),
      ["**Lead over the fastest peer**", ...columns.map(({ lead, rival }) => `**${times(lead)}** ${rival?.name}`)],
      ["Goal", ...columns.map(({ lead }) => verdict(`${GOAL}x`, lead >= GOAL))],
    ];
    const absent = IN_MEMORY.filter((contender) => !contenders.includes(contender)).map(
      ({ name, minNode }) => `\n\n${name} is left out: it needs Node ${minNode}.`,
    );
    return {
      text: table(["Milliseconds", ...columns.map(({ title }) => title)], rows) + absent.join(""),
      chart: {
        description: "The median time of each framework on each workload",
        svg: speedChart(columns.flatMap(({ results }) => results)),
      },
    };
  },
} satisfies Section;

/** `--node` does not move this one, so that the page can show two versions of Node. */
export const ownNode: Section = {
  summary: "the same as speed, always on the Node that runs this command",
  needsPeers: true,
  measure: (settings) => ({ text: speed.measure(settings).text }),
};
