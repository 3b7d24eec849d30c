import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { processOf } from '../../src/host/os/processes.ts'
import { writeFiles } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

test('folders that Claude Code files under one name are projects of their own, and their names print inert', async () => {
  const thorp = await startThorp()
  onTestFinished(() => thorp.close())
  const folders = ['a-b', 'a_b', 'a.b', 'a/b', 'aéb', 'a語b', 'a\x1bb'].map((name) => join(thorp.dir, name))
  for (const cwd of folders) {
    mkdirSync(cwd, { recursive: true })
    const child = spawn('sleep', ['600'], { cwd, env: thorp.env })
    onTestFinished(() => void child.kill())
    const { pid, start: procStart } = await processOf(child.pid)
    const entry = { pid, procStart, cwd, sessionId: randomUUID(), startedAt: 1, status: 'idle' }
    writeFiles(thorp.home, { [`.claude/sessions/${pid}.json`]: JSON.stringify(entry) })
  }
  const paths = async () => (await thorp.api.projects.list()).map(({ path }) => path).sort()
  await expect.poll(paths).toEqual(folders.toSorted())

  const { stdout } = await thorp.run(['ls'])
  expect(stdout).toContain('a\\u001bb')
  expect(stdout).not.toContain('\x1b')
})
