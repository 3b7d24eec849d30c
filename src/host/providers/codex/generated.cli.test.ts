import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratch } from '../../../../test/support/scratch.ts'

test('the types of the calls are those of the Codex that the tests run', () => {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const fresh = join(dir, 'generated.ts')
  execFileSync(process.execPath, ['scripts/codex-types.js', fresh], { stdio: 'pipe' })
  expect(readFileSync(new URL('generated.ts', import.meta.url), 'utf8')).toBe(readFileSync(fresh, 'utf8'))
})
