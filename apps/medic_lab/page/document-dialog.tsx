import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Document } from "../src/input/corpus.js";
import type { Citation } from "../src/investigation/report.js";
import { useResource } from "./api.js";
import { Failure, Loading } from "./parts.js";

export type Quoted = Pick<Citation, "document" | "title" | "quote" | "offset">;

/** A document as it is stored, with the quote marked. The browser's dialog keeps and returns the keyboard's focus. */
export function DocumentDialog({ quoted, onClose }: { quoted: Quoted; onClose(): void }): JSX.Element {
  const { value, problem, retry } = useResource<Document>(
    `api/document?${new URLSearchParams({ id: quoted.document })}`,
  );
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="card" aria-labelledby="document-title" closedby="any" onClose={onClose}>
      <header>
        <div>
          <h2 id="document-title">{quoted.title ?? quoted.document}</h2>
          {quoted.title && <p class="muted">{quoted.document}</p>}
        </div>
        <button type="button" class="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      <div class="text">
        {problem ? (
          <Failure problem={problem} retry={retry} />
        ) : value ? (
          <Marked text={value.text} {...quoted} />
        ) : (
          <Loading>Opening the document…</Loading>
        )}
      </div>
    </dialog>
  );
}

function Marked({ text, quote, offset }: Quoted & { text: string }): JSX.Element {
  const mark = useRef<HTMLElement>(null);
  useLayoutEffect(() => mark.current?.scrollIntoView({ block: "center" }), []);
  if (!text.startsWith(quote, offset)) {
    return <Failure problem={{ code: "corpus_changed", message: "This document has changed since it was quoted." }} />;
  }
  return (
    <p>
      {withHeadings(text.slice(0, offset))}
      <mark ref={mark}>{quote}</mark>
      {withHeadings(text.slice(offset + quote.length))}
    </p>
  );
}

/** Markdown is not rendered, so that a paper cannot add links or images to the page. Its headings are only made bold. */
function withHeadings(text: string): (JSX.Element | string)[] {
  return text.split(/^#{1,6} (.+)$/m).map((part, at) => (at % 2 === 1 ? <strong key={at}>{part}</strong> : part));
}
