import { PendingQuestion, type QuestionArtifact, ReactifactError } from "@reactifact/core";
import { readJson } from "../answers.js";
import type { Input, Output } from "./api.js";
import { pageAt } from "./paging.js";
import { fieldsOf, pageText } from "./rows.js";
import type { SessionIndex } from "./session-index.js";

const PAGE_SIZE = 10;

/** Open questions come oldest first, and answered ones last answered first. */
export function listQuestions(
  { context }: SessionIndex,
  { answered, offset }: Input<"questions">,
): Output<"questions"> {
  const questions = answered
    ? context
        .list(PendingQuestion)
        .filter(({ data }) => data.answered)
        .sort((a, b) => b.updatedAt - a.updatedAt)
    : context.pendingQuestions();
  return pageAt(questions, offset, PAGE_SIZE, ({ id, data, createdAt }) => ({
    id,
    question: pageText(data.question),
    kind: data.kind,
    author: context.versions(id)[0]?.commit.author ?? "",
    time: createdAt,
    options: data.options?.map(pageText),
    notes: fieldsOf(data.notes),
    answer: data.answered ? pageText(data.answer) : undefined,
  }));
}

/** An option is sent by its place, so that it comes back as the very value that was offered. */
export function valueOfAnswer({ answer }: Input<"answer">, { data }: QuestionArtifact): unknown {
  if ("text" in answer) return answer.asJson ? readJson(answer.text) : answer.text;
  const option = data.options?.[answer.option];
  if (option === undefined) throw new ReactifactError("invalid_argument", "The question has no such option.");
  return option;
}
