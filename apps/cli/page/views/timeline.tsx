import type { VNode } from "preact";
import { grouped } from "../../src/describe/text.js";
import type { Output, StepRow, TurnRow } from "../../src/inspector/api.js";
import { dotted, duration, moment, tokens } from "../format.js";
import { useHref, useOffset, useScope, useSessionCall } from "../scope.js";
import { Badge } from "../ui/labels.js";
import { RowList } from "../ui/list.js";
import { Pager } from "../ui/pager.js";
import { Empty, Loaded } from "../ui/states.js";
import { StepPanel, titleOf } from "./step.js";

function TurnHeading({ turn }: { turn: TurnRow }): VNode {
  const tone = turn.outcome === "completed" ? "good" : turn.outcome === "failed" ? "bad" : "warn";
  return (
    <li class="turn">
      <div class="flow">
        <h3>Turn {grouped(turn.number)}</h3>
        <Badge tone={tone}>{turn.outcome.replaceAll("_", " ")}</Badge>
        <span class="grow" />
        <span class="muted small figure">
          {dotted(moment(turn.startedAt), duration(turn.durationMs), tokens(turn.tokens))}
        </span>
      </div>
    </li>
  );
}

function StepLink({ step, isCurrent }: { step: StepRow; isCurrent: boolean }): VNode {
  const { kind, generation, summary, durationMs, failed, waited, dropped } = step;
  const label = kind === "outside" ? "Written from outside" : summary || titleOf(step);
  const facts = kind === "outside" ? summary : dotted(tokens(step.tokens));
  return (
    <li>
      <a class="row" href={useHref()({ step: step.key })} aria-current={isCurrent || undefined}>
        <span class="inline">
          <span class="ordinal">{kind === "outside" ? "↓" : (generation ?? "•")}</span>
          <span class="cut grow">{label}</span>
          <span class="muted small figure">{durationMs === undefined ? moment(step.time) : duration(durationMs)}</span>
        </span>
        {(facts || failed + waited + dropped > 0) && (
          <span class="flow indented">
            {facts && <span class="muted small cut">{facts}</span>}
            {failed > 0 && <Badge tone="bad">{grouped(failed)} failed</Badge>}
            {waited > 0 && <Badge tone="warn">{grouped(waited)} waited</Badge>}
            {dropped > 0 && <Badge tone="plain">{grouped(dropped)} dropped</Badge>}
          </span>
        )}
      </a>
    </li>
  );
}

function Steps({ page, current }: { page: Output<"timeline">; current: string | undefined }): VNode {
  return (
    <RowList shows={`${page.offset} ${current}`}>
      {page.items.flatMap((step, at) => [
        step.turn && step.turn.number !== page.items[at - 1]?.turn?.number && (
          <TurnHeading key={`turn ${step.key}`} turn={step.turn} />
        ),
        <StepLink key={step.key} step={step} isCurrent={step.key === current} />,
      ])}
      {page.pending && page.offset + page.size >= page.total && (
        <li class="section muted small">Waiting for a turn: {page.pending}</li>
      )}
    </RowList>
  );
}

export function TimelineView(): VNode {
  const { step } = useScope().route;
  const [offset, setOffset] = useOffset();
  const timeline = useSessionCall("timeline", { step, offset });
  return (
    <Loaded result={timeline}>
      {(page) => {
        const current =
          page.selected ?? (page.items.findLast(({ kind }) => kind !== "outside") ?? page.items.at(-1))?.key;
        if (page.total === 0 || current === undefined) {
          return <Empty title="Nothing has happened yet">Writes and turns appear here as they are saved.</Empty>;
        }
        return (
          <div class="split">
            <section class="panel" aria-label="Turns and generations">
              <Steps page={page} current={current} />
              <Pager page={page} onMove={setOffset} />
            </section>
            <StepPanel stepKey={current} />
          </div>
        );
      }}
    </Loaded>
  );
}
