import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const packages = fileURLToPath(new URL("packages", import.meta.url));
const slow = "**/*.slow.test.ts";

/** Vitest starts the largest files first. These are small but long, and would leave the other cores idle at the end. */
const LONG = /(webgpu|accuracy|scenes|paper)\.slow|release\/examples/;

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => Number(LONG.test(b.moduleId)) - Number(LONG.test(a.moduleId)));
  }
}

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@trajnet\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@trajnet\/(\w+)\/(\w+)$/, replacement: `${packages}/$1/src/$2.ts` },
    ],
  },
  test: {
    maxWorkers: "100%",
    sequence: { sequencer: LongestFirst },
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
