import type { JSX } from "preact";
import type { Citation, Report } from "../src/investigation/report.js";
import { EVIDENCE_HEADINGS, nearestOnly } from "../src/wording.js";
import type { Quoted } from "./document-dialog.js";

type Open = (quoted: Quoted) => void;

export function ReportCard({ report, onOpen }: { report: Report; onOpen: Open }): JSX.Element {
  return (
    <section class="card report" aria-label="Report">
      {report.hypotheses.map(({ answer, evidence }) => {
        const supporting = evidence.filter(({ stance }) => stance === "supports");
        return (
          supporting.length > 0 && (
            <section key={answer} class={answer}>
              <h2>{EVIDENCE_HEADINGS[answer]}</h2>
              {supporting.map((citation) => (
                <Quote key={`${citation.offset} ${citation.document}`} citation={citation} onOpen={onOpen} />
              ))}
            </section>
          )
        );
      })}
      {report.uncertainty.length > 0 && (
        <section>
          <h2>Remaining uncertainty</h2>
          <ul class="notes">
            {report.uncertainty.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </section>
      )}
      <section class="small-print muted">
        <p>
          {report.method} {report.disclaimer}
        </p>
        <p>
          Hash <code>{report.hash}</code>
        </p>
      </section>
    </section>
  );
}

function Quote({ citation, onOpen }: { citation: Citation; onOpen: Open }): JSX.Element {
  const { quote, document, title, lacks } = citation;
  return (
    <figure>
      <blockquote>“{quote}”</blockquote>
      <figcaption class="muted">
        <button type="button" class="link" onClick={() => onOpen(citation)}>
          {document}
        </button>
        {title && ` · ${title}`}
        {lacks && <p class="caveat">{nearestOnly(lacks)}</p>}
      </figcaption>
    </figure>
  );
}
