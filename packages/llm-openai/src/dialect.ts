/** The points on which compatible servers disagree. A server's 400 says which one was guessed wrong. */
export interface Dialect {
  readonly maxTokensField: "max_tokens" | "max_completion_tokens";
  readonly responseFormat: "json_schema" | "json_object" | "none";
  readonly temperature: boolean;
  readonly stream: boolean;
  readonly streamOptions: boolean;
  readonly reasoning: boolean;
}

const UNSUPPORTED =
  /unsupported|not support|unrecognized|unknown|unexpected|not permitted|not allowed|extra_forbidden/i;

export function initialDialect({ hostname }: URL): Dialect {
  return {
    // OpenAI's reasoning models refuse the old name; some other servers silently ignore the new one.
    maxTokensField: /(^|\.)(openai\.com|azure\.com)$/.test(hostname) ? "max_completion_tokens" : "max_tokens",
    responseFormat: "json_schema",
    temperature: true,
    stream: true,
    streamOptions: true,
    reasoning: true,
  };
}

/** What to change so that the server takes a request that it refused with `complaint`, if anything. */
export function correction(dialect: Dialect, body: object, complaint: string): Partial<Dialect> | undefined {
  const blames = (field: string): boolean => field in body && complaint.includes(field);
  const unsupported = UNSUPPORTED.test(complaint);
  if (unsupported && blames(dialect.maxTokensField)) {
    return { maxTokensField: dialect.maxTokensField === "max_tokens" ? "max_completion_tokens" : "max_tokens" };
  }
  if ("response_format" in body && /response[_ ]format|json[_ ]schema|invalid schema/i.test(complaint)) {
    return { responseFormat: dialect.responseFormat === "json_schema" ? "json_object" : "none" };
  }
  if (unsupported && blames("temperature")) return { temperature: false };
  if (blames("stream_options")) return { streamOptions: false };
  // OpenAI streams some models only to verified organisations.
  if (blames("stream") && complaint.includes('"param":"stream"')) return { stream: false };
  if (unsupported && /['"`.]reasoning(_content|_details)?\b/.test(complaint)) return { reasoning: false };
  return undefined;
}

/** A complaint about one schema, or about its use beside tools, says nothing about the next, so it must not cost that one strict mode. */
export function holdsForEveryRequest(change: Partial<Dialect>, complaint: string): boolean {
  return !change.responseFormat || !/(?<!json[_ ])schema|keyword|propert|tool/i.test(complaint);
}
