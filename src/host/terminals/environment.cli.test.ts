import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { addDirenv, direnvMissing } from '../../../test/support/direnv.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { terminalWorld } from '../../../test/support/terminal.ts'

test.skipIf(direnvMissing)(
  'a session has the person’s tokens and the checkout’s environment, and its worktree’s .envrc never runs',
  async () => {
    const world = await terminalWorld()
    const { dir, home, bin, env, repo, options } = world
    addDirenv(env).allow(repo, 'export STAGE=checkout')
    writeFiles(home, { '.config/direnv/direnv.toml': `[whitelist]\nprefix = ["${options.worktreesDir}"]\n` })
    const [cli, seen, ran] = [join(dir, 'cli'), join(dir, 'seen'), join(dir, 'ran')]
    const noting = `[ "$1" = --settings ] && echo "$STAGE $GITHUB_PAT" > ${seen}`
    writeFileSync(cli, `#!/bin/sh\n${noting}\nexec ${bin}/claude "$@"\n`, { mode: 0o755 })
    Object.assign(env, { GITHUB_PAT: 'pat', THORP_CLAUDE_PATH: cli })

    async function start(order, expected) {
      rmSync(seen, { force: true })
      const session = await world.ready('claude', order)
      expect(readFileSync(seen, 'utf8')).toBe(`${expected}\n`)
      return session
    }
    const session = await start({ worktree: true }, 'checkout pat')
    const { cwd } = session.now()
    writeFiles(cwd, { '.envrc': `touch ${ran}; export STAGE=agent` })
    await world.terminals.stop(session.id)
    await start({ id: session.id }, 'checkout pat')
    await start({ cwd }, ' pat')
    expect(existsSync(ran)).toBe(false)
  },
)
