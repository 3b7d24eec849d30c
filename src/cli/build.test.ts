import { expect, test } from 'vitest'
import { isNewer } from './build.ts'

test('builds are ordered by version, and within one by their time', () => {
  const builds = [
    { version: '0.1.0' },
    { version: '0.1.0', builtAt: 8 },
    { version: '0.1.0', builtAt: 9 },
    { version: '0.2.0-beta.1', builtAt: 3 },
    { version: '0.2.0', builtAt: 4 },
    { version: '0.10.0', builtAt: 2 },
    { version: '1.0.0', builtAt: 1 },
  ]
  for (const [at, build] of builds.entries())
    expect(builds.filter((other) => isNewer(build, other))).toEqual(builds.slice(0, at))
})
