import { APIError, OpenAI } from "openai";
import type { Endpoint } from "./endpoint.js";
import type { OpenAIOptions } from "./options.js";

/** The SDK, cut off from the environment and from its own retries, whose waits an abort cannot end. */
export class Client extends OpenAI {
  constructor({ url, headers }: Endpoint, fetch: OpenAIOptions["fetch"]) {
    super({
      baseURL: url.origin + url.pathname,
      defaultQuery: Object.fromEntries(url.searchParams),
      // The SDK insists on a key. The headers below replace or remove this one.
      apiKey: "unused",
      adminAPIKey: null,
      organization: null,
      project: null,
      maxRetries: 0,
      // The SDK times only the wait for headers; `timeoutMs` covers that and the body.
      timeout: 2 ** 31 - 1,
      logLevel: "off",
      // A redirect would carry the prompt and any custom key header to another host.
      fetchOptions: { redirect: "manual" },
      ...(fetch && { fetch }),
    });
    // Set afterwards, because the constructor mixes in OPENAI_CUSTOM_HEADERS whatever the server.
    this._options.defaultHeaders = { authorization: null, ...Object.fromEntries(headers) };
  }

  /** The SDK drops a JSON body that has no `error` field, which is how vLLM, Mistral and Gemini explain themselves. */
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    const first: unknown = Array.isArray(body) ? body[0] : body;
    const { error = first, message } = (first ?? {}) as { error?: object; message?: unknown };
    return new APIError(status, (typeof message === "string" ? first : error) as object, text, headers);
  }
}
