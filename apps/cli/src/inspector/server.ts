import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { isReactifactError, messageOf, ReactifactError } from "@reactifact/core";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import type { Calls } from "./api.js";
import { createHandlers, type Handlers, INPUTS, type Source } from "./calls.js";
import { refuseForeigners } from "./guard.js";

const LARGEST_REQUEST = 1024 * 1024;
const SELF = ["'self'"];
const NONE = ["'none'"];

/** The build puts these beside the code. */
const FILES = {
  "/": ["index.html", "text/html"],
  "/page.js": ["page.js", "text/javascript"],
  "/page.css": ["page.css", "text/css"],
  "/icon.svg": ["icon.svg", "image/svg+xml"],
} as const;

const STATUSES: readonly (readonly [RegExp, ContentfulStatusCode])[] = [
  [/^(invalid_|type_mismatch)/, 400],
  [/^(foreign_|read_only)/, 403],
  [/^(unknown_|history_unavailable)/, 404],
  [/^(already_answered|session_conflict)/, 409],
  [/^request_too_large/, 413],
];

function serveCall<Name extends keyof Calls>(app: Hono, handlers: Handlers, name: Name): void {
  app.post(`/api/${name}`, async (exchange) => {
    const isJson = exchange.req.header("content-type")?.startsWith("application/json");
    const input = INPUTS[name].safeParse(isJson ? await exchange.req.json().catch(() => undefined) : undefined);
    if (!input.success) {
      throw new ReactifactError(
        "invalid_argument",
        `Send the call's argument as JSON. ${z.prettifyError(input.error)}`,
      );
    }
    return exchange.json((await handlers[name](input.data)) as object | null);
  });
}

function createApp(source: Source, host: string): Hono {
  const app = new Hono();
  app.use(
    secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        styleSrc: SELF,
        imgSrc: SELF,
        connectSrc: SELF,
        baseUri: NONE,
        formAction: NONE,
        frameAncestors: NONE,
        requireTrustedTypesFor: ["'script'"],
      },
    }),
    refuseForeigners(host),
    bodyLimit({
      maxSize: LARGEST_REQUEST,
      onError() {
        throw new ReactifactError("request_too_large", "A request may hold 1 MiB at most.");
      },
    }),
  );
  for (const [path, [file, type]] of Object.entries(FILES)) {
    const text = readFileSync(new URL(file, import.meta.url), "utf8");
    const headers = { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" };
    app.get(path, (exchange) => exchange.body(text, 200, headers));
  }
  const handlers = createHandlers(source);
  for (const name of Object.keys(INPUTS)) serveCall(app, handlers, name as keyof Calls);
  return app.onError((error, exchange) => {
    const code = isReactifactError(error) ? error.code : "internal_error";
    const status = STATUSES.find(([codes]) => codes.test(code))?.[1] ?? 500;
    return exchange.json({ error: { code, message: messageOf(error) } }, status);
  });
}

export interface Inspector {
  readonly url: string;
  close(): void;
}

export async function startInspector(source: Source, host: string, port: number): Promise<Inspector> {
  const server = createServer(getRequestListener(createApp(source, host).fetch));
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    const message = `Cannot listen: ${messageOf(cause)}. Choose another --port (0 takes any that is free) or --host.`;
    throw new ReactifactError("listen_failed", message, { cause });
  }
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}
