import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Input, QuestionRow } from "../../src/inspector/api.js";
import { call } from "../calls.js";
import { moment } from "../format.js";
import { useOffset, useScope, useSessionCall } from "../scope.js";
import { ArtifactLink, Badge, FieldList } from "../ui/labels.js";
import { Pager } from "../ui/pager.js";
import { Empty, Loaded } from "../ui/states.js";

function answerIn(form: HTMLFormElement): Input<"answer">["answer"] {
  const fields = new FormData(form);
  if (fields.has("option")) return { option: Number(fields.get("option")) };
  return { text: String(fields.get("text")), asJson: fields.has("json") };
}

function AnswerForm({ question: { id, options } }: { question: QuestionRow }): VNode {
  const { route, refresh } = useScope();
  const [isSent, setSent] = useState(false);
  const [problem, setProblem] = useState<string>();

  async function send(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    setSent(true);
    try {
      await call("answer", { session: route.session, id, answer: answerIn(event.target as HTMLFormElement) });
    } catch (error) {
      setProblem((error as Error).message);
      setSent(false);
    }
    refresh();
  }

  return (
    <form class="stack" onSubmit={send}>
      {!options && (
        <textarea class="field" name="text" rows={2} aria-label="Your answer" placeholder="Your answer" required />
      )}
      <div class="flow">
        {options?.map((option, at) => (
          <label key={at} class="button choice">
            <input type="radio" name="option" value={at} required />
            {option}
          </label>
        ))}
        {!options && (
          <label class="inline muted">
            <input type="checkbox" name="json" />
            Send as JSON
          </label>
        )}
        <button class="button primary at-end" type="submit" disabled={isSent}>
          Answer
        </button>
      </div>
      {problem && (
        <p class="notice bad" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}

function Question({ question }: { question: QuestionRow }): VNode {
  const { id, kind, author, time, notes, answer } = question;
  const { readOnly } = useScope().store;
  return (
    <article class="card question stack">
      <p class="flow muted small">
        <Badge tone={answer === undefined ? "warn" : "plain"}>{kind}</Badge>
        <span class="grow">
          Asked by {author} at {moment(time)}
        </span>
        <ArtifactLink id={id} />
      </p>
      <h3 class="wrap">{question.question}</h3>
      {notes.length > 0 && <FieldList fields={notes} />}
      {answer !== undefined && <p class="notice good wrap">Answered: {answer}</p>}
      {answer === undefined && readOnly && <p class="notice plain">This inspector is read-only.</p>}
      {answer === undefined && !readOnly && <AnswerForm question={question} />}
    </article>
  );
}

function Questions({ answered }: { answered: boolean }): VNode {
  const [offset, setOffset] = useOffset();
  const title = answered ? "Answered" : "Open";
  return (
    <Loaded result={useSessionCall("questions", { answered, offset })}>
      {(page) =>
        page.total > 0 ? (
          <section class="questions stack" aria-label={title}>
            <h2 class="muted">{title}</h2>
            {page.items.map((question) => (
              <Question key={question.id} question={question} />
            ))}
            <Pager page={page} onMove={setOffset} />
          </section>
        ) : (
          !answered && (
            <Empty title="No open questions">When an agent asks a person something, you can answer it here.</Empty>
          )
        )
      }
    </Loaded>
  );
}

export function QuestionsView(): VNode {
  return (
    <div class="scroll">
      <div class="column">
        <Questions answered={false} />
        <Questions answered />
      </div>
    </div>
  );
}
