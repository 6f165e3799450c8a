// One entry, so that the server's libraries are loaded by `inspect` alone.
export { isLoopback } from "./guard.js";
export { hrefOf } from "./route.js";
export { startInspector } from "./server.js";
export { TraceFile } from "./trace-file.js";
