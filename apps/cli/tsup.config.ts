import { readFileSync } from "node:fs";
import type { Options } from "tsup";
import { library } from "../../tsup.base.js";

// The two builds run at once into one folder, so the first must not clean away what the second wrote.
const command: Options = {
  ...library,
  entry: ["src/bin.ts"],
  dts: false,
  clean: ["!page.*", "!index.html", "!icon.svg"],
};

// The page is published with these libraries inside it, so their licences must go with it.
const licences = ["preact", "@dagrejs/dagre"].map(
  (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`)}`,
);

const page: Options = {
  entry: { page: "page/main.tsx" },
  format: "esm",
  platform: "browser",
  target: ["chrome123", "firefox121", "safari17.5"],
  noExternal: [/./],
  splitting: false,
  minify: true,
  footer: { js: `/*!\n${licences.join("\n")}*/` },
  publicDir: "page/public",
};

export default [command, page];
