import type { JSX } from "preact";
import type { View } from "../src/web/view.js";
import type { Quoted } from "./document-dialog.js";
import type { Playback } from "./playback.js";
import { Readings } from "./trail.js";

const VERDICTS = { yes: "Yes", no: "No", unclear: "Unclear" };

interface Props {
  readonly view: View;
  readonly playback: Playback;
  readonly isHalted: boolean;
  onOpen(quoted: Quoted): void;
}

/** The step in hand and its reason or, once the round is over, the verdict. */
export function Headline({ view, playback, isHalted, onOpen }: Props): JSX.Element {
  const { isLive, isPlaying, shown } = playback;
  const report = isLive ? view.report : undefined;
  const step = isLive ? undefined : view.steps[shown - 1];
  const { label, title, detail } = wordsFor(view, playback, isHalted);
  return (
    <section class={`card headline ${report ? `verdict ${report.verdict}` : ""}`}>
      <div role="status">
        <p class="label">
          {isLive && !report && !isHalted && <span class="spinner" />} {label}
        </p>
        <h2>{title}</h2>
        <p>{detail}</p>
      </div>
      {step && <Readings step={step} onOpen={onOpen} />}
      {shown > 0 && (
        <div class="controls">
          <button
            type="button"
            class="button"
            onClick={() => (isLive ? playback.play(1) : isPlaying ? playback.pause(shown) : playback.play(shown))}
          >
            {isLive ? "Replay the steps" : isPlaying ? "Pause" : "Play"}
          </button>
          {!isLive && (
            <button type="button" class="button" onClick={playback.skip}>
              Skip to the end
            </button>
          )}
        </div>
      )}
    </section>
  );
}

function wordsFor(view: View, playback: Playback, isHalted: boolean): Record<"label" | "title" | "detail", string> {
  const { steps, next, report, state, choices } = view;
  const step = playback.isLive ? undefined : steps[playback.shown - 1];
  if (step) return { label: `Step ${playback.shown} of ${steps.length}`, title: step.statement, detail: step.reason };
  if (report) {
    const label = state === "stopped" ? "Final verdict" : `Verdict after round ${choices.length + 1}`;
    return { label, title: VERDICTS[report.verdict], detail: report.summary };
  }
  if (isHalted) return { label: "Interrupted", title: "No verdict yet", detail: "Every finished step is saved." };
  if (next) return { label: "Investigating now", title: next.statement, detail: next.reason };
  const hasRead = steps.at(-1)?.round === choices.length + 1;
  const title = hasRead
    ? "Weighing the evidence"
    : choices.length > 0
      ? "Planning a deeper search"
      : "Framing the hypotheses";
  return { label: "Working", title, detail: "You can close this page: the work goes on." };
}
