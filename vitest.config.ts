import { defineConfig } from "vitest/config";

const tests = "{packages,apps}/*/test/**";
const servicesTests = `${tests}/*.services.test.ts`;

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: [`${tests}/*.test.ts`], exclude: [servicesTests], testTimeout: 60_000 } },
      { test: { name: "services", include: [servicesTests], testTimeout: 180_000, hookTimeout: 180_000 } },
    ],
  },
});
