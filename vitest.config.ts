import { defineConfig } from 'vitest/config'

/** What starts the build, an agent's CLI, a keeper or a forge, and the suites that are all git. */
const cli = ['test/e2e/**/*.test.ts', 'src/**/*.cli.test.ts', 'src/host/{worktrees,publishing}/**/*.test.ts']

const tier = (name: string, include: string[], more = {}) => ({
  extends: true as const,
  test: { name, include, ...more },
})

export default defineConfig({
  test: {
    projects: [
      // Loading the hub takes longer than most of these files do, so they share it, as those of the app do.
      tier('fast', ['src/**/*.test.ts', 'test/fast/**/*.test.ts'], { exclude: cli, isolate: false }),
      tier('cli', cli),
      tier('web', ['test/web/**/*.test.ts'], { isolate: false }),
      tier('soak', ['test/soak/**/*.test.ts']),
    ],
    setupFiles: process.env.THORP_TEST_DATABASE === 'postgres' ? ['test/support/setup.ts'] : [],
    // Tests wait for conditions. These limits only end a test that hangs, so they suit a loaded machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    maxWorkers: '100%',
  },
})
