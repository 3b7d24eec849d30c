import { mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { problemOf } from '../../../test/support/project.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { terminalWorld } from '../../../test/support/terminal.ts'

test('a CLI that is installed after a failed start is found at the next', async () => {
  const world = await terminalWorld()
  const { home, bin, env } = world
  mkdirSync(join(home, 'tools'))
  renameSync(join(bin, 'codex'), join(home, 'tools/codex'))
  env.SHELL = join(bin, 'bash')
  writeFiles(home, { '.bash_profile': `export PATH="${bin}"` })
  expect((await problemOf(world.start('codex'))).code).toBe('cliMissing')
  writeFiles(home, { '.bash_profile': `export PATH="${home}/tools:${bin}"` })
  await world.ready('codex')
})
