import { library } from "../../tsup.base.js";

export default {
  ...library,
  entry: { bin: "src/bin.ts", "watched-worker": "src/trials/watched-worker.ts" },
  dts: false,
};
