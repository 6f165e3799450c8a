import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { messageOf, ReactifactError } from "@reactifact/core";
import { createApp } from "./app.js";
import { isLoopback } from "./guard.js";
import { Lab, type LabOptions } from "./lab.js";

export interface Server {
  readonly url: string;
  /** Whether only this machine can reach it. */
  readonly isLocal: boolean;
  /** Resolves once the store is no longer in use. */
  close(): Promise<void>;
}

export async function startServer(options: LabOptions & { host: string; port: number }): Promise<Server> {
  const { host, port } = options;
  const lab = new Lab(options);
  const server = createServer(getRequestListener(createApp(lab, options, host).fetch));
  await once(server.listen(port, host), "listening").catch((cause) => {
    const message = `${messageOf(cause)}. Choose another --port (0 takes any that is free) or --host.`;
    throw new ReactifactError("listen_failed", `Cannot serve the page: ${message}`, { cause });
  });
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/`,
    isLocal: isLoopback(host),
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await lab.settled();
    },
  };
}
