import type { Options } from "tsup";
import { library } from "../../tsup.base.js";

const command: Options = {
  ...library,
  entry: ["src/index.ts", "src/bin.ts", "src/evaluate.ts"],
  dts: { entry: "src/index.ts" },
  // The two builds run at once.
  clean: ["!page/**"],
};

const page: Options = {
  entry: { "page/main": "page/main.tsx", "page/index": "page/index.html", "page/icon": "page/icon.svg" },
  tsconfig: "page/tsconfig.json",
  loader: { ".html": "copy", ".svg": "copy" },
  platform: "browser",
  format: "esm",
  target: "es2022",
  minify: true,
};

export default [command, page];
