import { defineConfig } from 'vitest/config'

/** Faults, floods and full disks. */
const soak = ['test/soak/**/*.test.ts', 'test/e2e/{faults,full-disk}.test.ts', 'src/host/**/full-disk.test.ts']

/** What starts the build, an agent's CLI, a keeper or a forge. */
const cli = [
  'test/e2e/**/*.test.ts',
  'src/**/*.cli.test.ts',
  'src/cli/attach.test.ts',
  'src/host/{archive,external,terminals}/**/*.test.ts',
  'src/host/forges/conformance.test.ts',
  'src/host/providers/{conversation,detection,failures,permissions,acp/acp}.test.ts',
  'src/host/sessions/sessions.test.ts',
  'src/keeper/{keep,terminal/terminal}.test.ts',
]

const tier = (name: string, include: string[], more = {}) => ({
  extends: true as const,
  test: { name, include, ...more },
})

export default defineConfig({
  test: {
    projects: [
      // Loading the hub takes longer than most of these files do, so they share it.
      tier('fast', ['src/**/*.test.ts', 'test/fast/**/*.test.ts'], { exclude: [...cli, ...soak], isolate: false }),
      tier('cli', cli, { exclude: soak }),
      tier('web', ['test/web/**/*.test.ts']),
      tier('soak', soak),
    ],
    setupFiles: process.env.THORP_TEST_DATABASE === 'postgres' ? ['test/support/on-postgres.ts'] : [],
    // Tests wait for conditions. These limits only end a test that hangs, so they suit a loaded machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    maxWorkers: '100%',
  },
})
