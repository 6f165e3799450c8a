import { isIP } from "node:net";
import { ReactifactError } from "@reactifact/core";
import type { MiddlewareHandler } from "hono";

const LOOPBACK = ["localhost", "127.0.0.1", "::1"];
const EVERY_ADDRESS = ["0.0.0.0", "::"];

export function isLoopback(host: string): boolean {
  return LOOPBACK.includes(host);
}

/** Any port is accepted, so that a tunnel or a container can map it to another. */
function isOwnHost(header: string, bound: string): boolean {
  const name = header
    .toLowerCase()
    .replace(/:\d+$/, "")
    .replace(/^\[(.*)\]$/, "$1");
  // Another site can point its own name at this machine, but it cannot be served from a bare address of it.
  return isLoopback(name) || name === bound.toLowerCase() || (EVERY_ADDRESS.includes(bound) && isIP(name) !== 0);
}

/** Keeps pages of other sites out, whether they send requests here or point their own name at this machine. */
export function refuseForeigners(bound: string): MiddlewareHandler {
  return async ({ req }, next) => {
    const host = req.header("host") ?? "";
    const origin = req.header("origin");
    if (!isOwnHost(host, bound)) {
      throw new ReactifactError("foreign_host", "Open the inspector at the address that it printed.");
    }
    if (origin !== undefined && origin !== `http://${host}`) {
      throw new ReactifactError("foreign_origin", "The inspector takes requests only from its own page.");
    }
    await next();
  };
}
