import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { sandboxesIn } from '../host/sandbox/confinement.ts'
import { homeOf } from './home.ts'

test('worktrees and caches lie outside a usual data folder that has a space, and inside one that the person chose', () => {
  vi.stubEnv('XDG_DATA_HOME', '/Application Support')
  onTestFinished(() => void vi.unstubAllEnvs())
  const usual = homeOf({})
  expect([usual.root.includes(' '), usual.worktreesDir]).toEqual([true, join(homedir(), '.thorp/worktrees')])
  expect(sandboxesIn(usual.privateDir)).toBe(join(homedir(), '.thorp/sandboxes'))
  expect(homeOf({ THORP_HOME: usual.root })).toEqual(usual)
  expect(homeOf({ THORP_HOME: '/my data' }).worktreesDir).toBe('/my data/worktrees')
})
