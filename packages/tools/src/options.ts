import { ReactifactError } from "@reactifact/core";
import { z } from "zod";

export const callback = z.custom((value) => typeof value === "function", "expected a function");
export const approvalRule = z.union([z.boolean(), callback], "expected true, false or a function");
export const limit = z.union([z.int().min(1), z.literal(Infinity)], "expected a whole number from 1, or Infinity");
/** A longer timer would fire at once. */
export const milliseconds = z
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export function describeIssues({ issues }: z.ZodError): string {
  return issues
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message))
    .join("; ");
}

export function invalidDefinition(owner: string, problem: string): ReactifactError {
  return new ReactifactError("invalid_definition", `${owner}: ${problem}.`);
}

/** The schemas are strict, since a misspelt `needsApproval` would otherwise mean no approval. */
export function checkOptions(owner: string, schema: z.ZodType, options: unknown): void {
  const { error } = schema.safeParse(options);
  if (error) throw invalidDefinition(owner, describeIssues(error));
}
