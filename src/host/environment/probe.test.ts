import { expect, onTestFinished, test } from 'vitest'
import { probe } from './probe.ts'

const shell = (script, timeoutMs) => probe('/bin/sh', ['-c', script], { PATH: '/usr/bin:/bin' }, timeoutMs)

test('a command that leaves a helper holding its output has succeeded', async () => {
  const { ok, stdout } = await shell('sleep 60 & echo $!', 30_000)
  onTestFinished(() => process.kill(Number(stdout)))
  expect(ok).toBe(true)
})

test('one that hangs or cannot start says so', async () => {
  expect(await shell('sleep 60', 100)).toMatchObject({ ok: false, stderr: 'No answer within 0.1 seconds.' })
  expect(await probe('/no/such/program', [], {})).toMatchObject({ ok: false, stderr: expect.stringMatching(/ENOENT/) })
})
