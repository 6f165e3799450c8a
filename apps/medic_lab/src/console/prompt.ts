import { createInterface } from "node:readline";
import type { Choice } from "../investigation/investigation.js";
import type { Report } from "../investigation/report.js";
import { showStanding } from "./show-report.js";
import type { Screen } from "./terminal.js";

/** Asks the person what to do next. Undefined if they leave with Ctrl-C or Ctrl-D, so the question stays open. */
export async function askNextStep(
  screen: Screen,
  input: NodeJS.ReadableStream,
  report: Report,
  interrupt: AbortController,
): Promise<Choice | undefined> {
  const count = report.hypotheses.length;
  showStanding(screen, report);
  screen.line();
  const prompt = screen.colors.bold(`Deepen a hypothesis (1-${count}), or press Enter to stop: `);
  const lines = createInterface({ input, output: screen.stream, prompt, signal: interrupt.signal });
  lines.on("SIGINT", () => interrupt.abort());
  // Lines typed ahead are still delivered after the input has ended, when prompting would throw.
  let isOpen = true;
  lines.on("close", () => {
    isOpen = false;
  });
  try {
    lines.prompt();
    for await (const line of lines) {
      const reply = line.trim().toLowerCase();
      const chosen = report.hypotheses[Number(/^(?:deepen\s*)?(\d+)$/.exec(reply)?.[1]) - 1];
      if (chosen) return chosen.answer;
      if (["", "s", "stop", "q", "quit"].includes(reply)) return "stop";
      screen.line(`Type a number from 1 to ${count}, or nothing to stop.`);
      if (isOpen) lines.prompt();
    }
    screen.line();
    return undefined;
  } finally {
    lines.close();
  }
}
