import type { Citation, RankedHypothesis, Report } from "../investigation/report.js";
import { EVIDENCE_HEADINGS, nearestOnly } from "../wording.js";
import { plain, type Screen } from "./terminal.js";

const BAR_WIDTH = 10;
export const TINTS = { yes: "green", no: "red", mixed: "yellow", unclear: "yellow" } as const;

export function showReport(screen: Screen, report: Report): void {
  const { bold, dim } = screen.colors;
  screen.line();
  screen.line(bold(plain(report.question)));
  showStanding(screen, report);
  let cited = 0;
  for (const { answer, evidence } of report.hypotheses) {
    const supporting = evidence.filter(({ stance }) => stance === "supports");
    if (supporting.length > 0) heading(screen, EVIDENCE_HEADINGS[answer]);
    for (const citation of supporting) showCitation(screen, citation, ++cited);
  }
  if (report.uncertainty.length > 0) heading(screen, "Remaining uncertainty");
  for (const note of report.uncertainty) screen.line(plain(note), "  • ");
  screen.line();
  screen.line(dim(report.method));
  screen.line(bold(report.disclaimer));
  screen.line(dim(`Hash: ${report.hash}`));
}

/** The verdict and the numbered ranking: what a person needs in order to choose the next step. */
export function showStanding(screen: Screen, { verdict, summary, hypotheses }: Report): void {
  const { colors } = screen;
  screen.line();
  screen.line(colors.bold(`Verdict: ${colors[TINTS[verdict]](verdict)}`));
  screen.line(plain(summary));
  heading(screen, "Hypotheses");
  for (const [index, hypothesis] of hypotheses.entries()) showHypothesis(screen, hypothesis, index + 1);
}

function showHypothesis(
  screen: Screen,
  { answer, statement, status, score, evidence }: RankedHypothesis,
  rank: number,
): void {
  const { colors } = screen;
  const filled = Math.round(score * BAR_WIDTH);
  const bar = colors[TINTS[answer]]("█".repeat(filled)) + colors.dim("░".repeat(BAR_WIDTH - filled));
  const supporting = evidence.filter(({ stance }) => stance === "supports").length;
  screen.line(plain(statement), `  ${rank}. `);
  screen.line(
    `${bar} ${score.toFixed(2)}  ${status} ${colors.dim(`· ${supporting} for, ${evidence.length - supporting} against`)}`,
    "     ",
  );
}

function showCitation(screen: Screen, { quote, document, title, lacks }: Citation, number: number): void {
  const { cyan, dim, yellow } = screen.colors;
  const lead = `  [${number}] `;
  const indent = " ".repeat(lead.length);
  screen.line(`“${plain(quote)}”`, lead);
  screen.line(cyan(plain(document)) + (title ? dim(` · ${plain(title)}`) : ""), indent);
  if (lacks) screen.line(yellow(plain(nearestOnly(lacks))), indent);
}

function heading(screen: Screen, text: string): void {
  screen.line();
  screen.line(screen.colors.bold(text));
}
