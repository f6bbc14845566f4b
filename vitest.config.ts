import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));
const slow = "**/*.slow.test.ts";

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@trajnet\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@trajnet\/(\w+)\/(\w+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: { name: "quick", include: ["packages/*/test/**/*.test.ts"], exclude: [slow], testTimeout: 120_000 },
      },
      {
        extends: true,
        test: { name: "slow", include: [`packages/*/test/${slow}`], testTimeout: 900_000, hookTimeout: 300_000 },
      },
      {
        test: {
          name: "release",
          include: [".ci/release/*.test.ts"],
          globalSetup: ".ci/release/install.ts",
          testTimeout: 900_000,
        },
      },
    ],
  },
});
