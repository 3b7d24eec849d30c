import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    setupFiles: process.env.THORP_TEST_DATABASE === 'postgres' ? ['test/support/on-postgres.ts'] : [],
    // Tests wait for conditions. These limits only end a test that hangs, so they suit a loaded machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    maxWorkers: '100%',
  },
})
