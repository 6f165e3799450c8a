export { type Metric, type RelationBalanceOptions, relationBalanceMetric } from "./metric.js";
export { type PolicyOptions, type Rule, uncertaintyPolicy } from "./policy.js";
export { DEFAULT_TIE_BREAK_SYSTEM } from "./tie-break.js";
