export { type ArtifactChange, type Diff, diff, diffVersions, formatDiff } from "./diff/diff.js";
export type { FieldChange } from "./diff/fields.js";
export { contextHash } from "./hash.js";
export { formatWhy, whyDiagram } from "./why/format.js";
export type { ArtifactNode, CommitNode, LookupNode, Why, WhyNode, WhyOptions } from "./why/nodes.js";
export { why } from "./why/why.js";
