import { readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startThorp } from '../support/thorp.ts'

test('Thorp starts from its compiled code, and replaces what is damaged or of another version', async () => {
  const thorp = await startThorp()
  onTestFinished(thorp.close)
  const dir = join(thorp.data, 'private/code')
  const saved = () => readdirSync(dir).find((name) => name.startsWith('serve-') && name.endsWith(process.arch))
  await expect.poll(saved).toBeDefined()
  const file = join(dir, saved())

  async function restart(change = () => {}) {
    await thorp.kill('SIGTERM')
    change()
    await thorp.start()
    expect(await thorp.api.channels.list()).toEqual([])
  }

  await restart()
  await restart(() => {
    truncateSync(file, 1000)
    writeFileSync(join(dir, 'older'), '')
  })
  await expect.poll(() => statSync(file).size).toBeGreaterThan(1000)
  expect(readdirSync(dir)).not.toContain('older')
  expect(thorp.log).toBe('')
})
