import type { Store } from "@reactifact/core";
import { formatWhy, why, whyDiagram } from "@reactifact/replay";
import { type Command, Option } from "commander";
import { withJsonData } from "../describe/data.js";
import { openExisting } from "../sessions.js";
import { linesOf, type Report, toned } from "../terminal/output.js";
import { type LimitOptions, rowLimit } from "../terminal/table.js";
import { type AtOptions, atOption, limitOption, reporting, sessionCommand, wholeNumber } from "./command.js";

interface WhyOptions extends AtOptions, LimitOptions {
  readonly depth?: number;
  readonly mermaid?: boolean;
}

async function explain(store: Store, session: string, id: string, options: WhyOptions): Promise<Report> {
  const { context } = await openExisting(store, session, "full");
  const found = why(context, id, { at: options.at, depth: options.depth, limit: rowLimit(options) });
  return {
    json: () => ({
      ...found,
      artifact: withJsonData(found.artifact),
      inputs: found.inputs.map(withJsonData),
      nodes: found.nodes.map((node) =>
        node.kind === "artifact" ? { ...node, artifact: withJsonData(node.artifact) } : node,
      ),
    }),
    lines() {
      if (options.mermaid) return linesOf(whyDiagram(found));
      const isCut = options.depth === undefined && found.nodes.some(({ cut }) => cut === "bound");
      return [
        ...linesOf(formatWhy(found), (line) => (line.startsWith(" ") ? undefined : "bold")),
        ...(isCut ? [[toned("dim", "Add --limit all for the rest.")]] : []),
      ];
    },
  };
}

export function addWhy(program: Command): void {
  const examples = ["app.db chat-1 report", "app.db chat-1 report --depth 2 --mermaid"];
  sessionCommand(program, "why", "Trace an artifact back to the inputs that it came from", ...examples)
    .argument("<artifact>", "the artifact's id")
    .addOption(atOption())
    .option("--depth <commits>", "how far back to go (default: to the outside inputs)", wholeNumber)
    .addOption(limitOption("causes"))
    .addOption(new Option("--mermaid", "print a Mermaid flowchart").conflicts("json"))
    .action(reporting(explain));
}
