import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { textAt } from '../../src/host/os/paths.ts'
import { PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { gitIn } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeEach(async () => {
  thorp = await startThorp()
})
afterEach(() => thorp.close())

/** The id of the one session that has been started ahead of a mention. */
async function startedEarly() {
  const dir = join(thorp.data, 'private/sessions')
  const ids = () => readdirSync(dir).filter((id) => existsSync(join(dir, id, 'keeper.sock')))
  await expect.poll(ids).toHaveLength(1)
  return ids()[0]
}

describe.each(PROVIDERS)('a %s that is started ahead of its mention', (provider) => {
  test('sends the model nothing, is in no list, and then serves the run', async () => {
    const here = await scene(thorp, provider)
    const id = await startedEarly()
    expect([thorp.models.requests(provider), await thorp.cli('ls')]).toEqual([[], []])
    expect((await here.ask([reply('Done')])).run).toMatchObject({ state: 'done', sessionId: id })
  })

  test('is not used once the settings have changed', async () => {
    const here = await scene(thorp, provider)
    const id = await startedEarly()
    await thorp.cli('agent', 'set', here.channel, here.handle, '--permissions', 'read')
    const { run } = await here.ask([write('forbidden.txt'), reply('Done')])
    expect([run.sessionId === id, run.publication.state]).toEqual([false, 'none'])
  })

  test('works on what a teammate pushed while the mention was typed', async () => {
    const here = await scene(thorp, provider)
    await startedEarly()
    gitIn(thorp.dir, thorp.env)('clone', '-q', here.repo.remote, 'theirs')
    const theirs = gitIn(join(thorp.dir, 'theirs'), thorp.env)
    theirs('commit', '-q', '--allow-empty', '-m', 'Theirs')
    theirs('push', '-q')
    async function worktreesWhileTyping() {
      await thorp.api.agents.warm({ channel: here.channel, handle: here.handle })
      const { worktrees } = await thorp.api.storage.list()
      return worktrees.map(({ path }) => textAt(join(path, '.git/HEAD')).trim())
    }
    await expect.poll(worktreesWhileTyping, { interval: 500 }).toContain(theirs('rev-parse', 'HEAD'))
    const { run } = await here.ask([write('mine.txt'), reply('Done')])
    expect(gitIn(here.repo.remote, thorp.env)('rev-parse', `${run.branch}^`)).toBe(theirs('rev-parse', 'HEAD'))
  })

  test('is one of ten in a burst, which gives ten branches and ten replies', async () => {
    const here = await scene(thorp, provider)
    await startedEarly()
    const asked = await Promise.all(
      Array.from({ length: 10 }, (_, n) => here.ask([write(`${n}.txt`), reply(`Reply ${n}`)])),
    )
    for (const [n, { run, answers }] of asked.entries()) {
      expect(await answers()).toMatchObject([{ text: `Reply ${n}` }])
      expect(gitIn(here.repo.remote, thorp.env)('diff', '--name-only', 'main', run.branch)).toBe(`${n}.txt`)
    }
  })
})
