import { library } from "../../tsup.base.js";

// No shared chunks: the workflow runs in a sandbox, and must bring nothing of Node or core with it.
export default { ...library, entry: ["src/index.ts", "src/worker.ts", "src/workflow.ts"], splitting: false };
