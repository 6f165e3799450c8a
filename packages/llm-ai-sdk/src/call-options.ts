import { type JsonSchema, type LLMRequest, type Message, strictSchema, withSchemaInPrompt } from "@reactifact/core";
import { restoreParts } from "./kept-parts.js";
import type { AISDKModel } from "./spec.js";

/** Models that take optional fields as they are. Most others apply OpenAI's strict mode. */
const TAKES_OPTIONAL_FIELDS = /anthropic|claude|google|gemini/i;

/** A request as the options of `doGenerate` and `doStream`. Without a native `schema`, the prompt carries the request's. */
export function callOptions(request: LLMRequest, model: AISDKModel, schema: JsonSchema | undefined): object {
  const { tools, responseSchema, temperature, maxTokens } = request;
  const messages = responseSchema && !schema ? withSchemaInPrompt(request.messages, responseSchema) : request.messages;
  return {
    prompt: promptOf(messages, model.provider),
    temperature,
    maxOutputTokens: maxTokens,
    ...(schema && { responseFormat: { type: "json", schema } }),
    ...(tools?.length && {
      tools: tools.map(({ name, description, parameters }) => ({
        type: "function",
        name,
        description,
        inputSchema: parameters,
        // Left unsaid, OpenAI's Responses API makes every field required, and the model invents the optional ones.
        ...(model.provider.endsWith(".responses") && { strict: false }),
      })),
      toolChoice: { type: "auto" },
    }),
  };
}

/**
 * The schema to hand to the provider, or undefined if it belongs in the prompt. Providers refuse open shapes or,
 * worse, close them: Anthropic's would make every record come back empty.
 */
export function nativeSchema(schema: JsonSchema, { provider, modelId }: AISDKModel): JsonSchema | undefined {
  const strict = strictSchema(schema);
  if (!strict || !TAKES_OPTIONAL_FIELDS.test(`${provider} ${modelId}`)) return strict;
  // These refuse recursion, which is what references are mostly for.
  return JSON.stringify(strict).includes('"$ref":') ? undefined : schema;
}

function promptOf(messages: readonly Message[], provider: string): object[] {
  const toolNames = new Map<string, string>();
  const prompt: { role: string; content: string | object[] }[] = [];
  for (const message of messages) {
    const { role, content } = message;
    if (message.role === "assistant") {
      for (const { id, name } of message.toolCalls ?? []) toolNames.set(id, name);
      const parts = restoreParts(provider, message);
      if (parts.length > 0) prompt.push({ role, content: parts });
    } else if (message.role === "tool") {
      const { toolCallId, toolName = toolNames.get(toolCallId) ?? "", isError } = message;
      const output = { type: isError ? "error-text" : "text", value: content };
      // Gemini wants the results of parallel calls in one message.
      if (prompt.at(-1)?.role !== "tool") prompt.push({ role, content: [] });
      (prompt.at(-1) as { content: object[] }).content.push({ type: "tool-result", toolCallId, toolName, output });
    } else {
      prompt.push({ role, content: role === "system" ? content : [{ type: "text", text: content }] });
    }
  }
  return prompt;
}
