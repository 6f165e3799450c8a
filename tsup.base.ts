import type { Options } from "tsup";

export const library: Options = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  dts: true,
  sourcemap: true,
  clean: true,
  removeNodeProtocol: false,
};
