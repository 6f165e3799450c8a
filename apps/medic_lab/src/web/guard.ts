import { isIP } from "node:net";
import { ReactifactError } from "@reactifact/core";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { every } from "hono/combine";
import { secureHeaders } from "hono/secure-headers";

const MAX_REQUEST_KIB = 16;
const [SELF, NONE] = [["'self'"], ["'none'"]];

export const isLoopback = (host: string): boolean => ["127.0.0.1", "localhost", "::1"].includes(host);

/** What every request passes first, on a server that listens at `host`. */
export function guard(host: string): MiddlewareHandler {
  return every(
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
    ownPageOnly(host),
    bodyLimit({
      maxSize: MAX_REQUEST_KIB * 1024,
      onError() {
        throw new ReactifactError("too_large", `The request is over the limit of ${MAX_REQUEST_KIB} KiB.`);
      },
    }),
  );
}

/** Another site could send requests here (its Origin tells), or point its own name at this machine (its Host does). */
function ownPageOnly(host: string): MiddlewareHandler {
  const listensEverywhere = host === "0.0.0.0" || host === "::";
  return async (c, next) => {
    const url = new URL(c.req.url);
    const name = url.hostname.replace(/^\[|\]$/g, "");
    const isOwnHost = isLoopback(name) || name === host.toLowerCase() || (listensEverywhere && isIP(name) !== 0);
    if (!isOwnHost || (c.req.header("origin") ?? url.origin) !== url.origin) {
      throw new ReactifactError("forbidden", "Foreign Host or Origin. Open medic_lab at the address that it printed.");
    }
    c.header("cache-control", "no-store");
    await next();
  };
}
