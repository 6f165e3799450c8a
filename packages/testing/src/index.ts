export type { ConformanceCase } from "./conformance-case.js";
export { type StoreFactory, storeConformance } from "./store-conformance.js";
