import { library } from "../../tsup.base.js";

// Not bundled, so that a sample's process loads its own workload and nothing else.
export default { ...library, entry: ["src/**/*.ts"], bundle: false, dts: false, sourcemap: false };
