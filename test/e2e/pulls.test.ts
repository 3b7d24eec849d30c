import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { giteaMissing, startGitea } from '../support/gitea.ts'
import { contextOf, reply, scene, write } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

describe.skipIf(giteaMissing)(`a pull request after it opens${giteaMissing && ` (${giteaMissing})`}`, () => {
  let gitea
  let thorp
  let count = 0
  beforeAll(async () => {
    ;[gitea, thorp] = await Promise.all([startGitea(), startThorp()])
    gitea.signIn(thorp.home)
  })
  afterAll(() => Promise.all([thorp?.close(), gitea?.close()]))

  async function hosted(settings = {}) {
    const name = `repo-${++count}`
    const repo = thorp.makeRepo({ remote: await gitea.createRepo(name) })
    await expect.poll(() => gitea.api('GET', `repos/${gitea.user}/${name}`)).toMatchObject({ empty: false })
    return { ...(await scene(thorp, 'claude', { repo, ...settings })), name }
  }

  const refresh = ({ id }) => thorp.api.pulls.refresh({ id })
  const pullOn = ({ id }) => expect.poll(async () => (await thorp.api.runs.get({ id })).pull, { interval: 200 })

  test.each(['fresh', 'resident'])(
    'Claude writes, Codex reviews, Claude amends, and a failed status wakes the author once (%s)',
    { timeout: 300_000 },
    async (memory) => {
      const s = await hosted({ channel: { room: true }, followUps: 3, memory })
      const codex = await thorp.api.agents.add({ channel: s.channel, provider: 'codex', permissions: 'edit', memory })
      const { script, requests } = thorp.models
      const amend = script([write('delay.txt', '200\n'), reply('Amended.')])
      const review = script([{ shell: 'cat limit.txt' }, reply(`Add a delay. ${amend}`, { to: [s.handle] })])
      const { run: first } = await s.ask([
        write('limit.txt', 'limit is five\n'),
        reply(`Please review. ${review}`, { to: [codex.handle] }),
      ])
      const [second, third] = [await s.nth(2), await s.nth(3)]
      const { branch, pullRequest } = first.publication
      expect(second).toMatchObject({ handle: codex.handle, state: 'done', base: { commit: first.publication.commit } })
      expect(JSON.stringify(requests('codex').at(-1).toolResults)).toContain('limit is five')
      expect(third).toMatchObject({ handle: s.handle, publication: { state: 'opened', branch, pullRequest } })
      expect(await gitea.listPulls(s.name)).toHaveLength(1)
      const files = async () =>
        (await gitea.api('GET', `repos/${gitea.user}/${s.name}/pulls/1/files`)).map(({ filename }) => filename)
      await expect.poll(files, { interval: 200 }).toEqual(['delay.txt', 'limit.txt'])

      const failure = { name: 'unit', state: 'failed', text: `Expected 6 ${script([reply('That test is wrong.')])}` }
      await gitea.setCheck(s.name, third.publication.commit, failure)
      const fourth = await s.nth(4)
      expect(fourth).toMatchObject({ handle: s.handle, state: 'done', threadId: third.replyId })
      expect(fourth).toMatchObject({ askedBy: [...third.askedBy, 'outsider'], permissions: 'ask' })
      expect((await s.history()).at(-1).text).toBe('That test is wrong.')
      expect(fourth.base.commit).toBe(third.publication.commit)
      expect(contextOf(requests('claude').at(-1))).toContainEqual({
        failedCheck: 'unit',
        url: null,
        text: failure.text,
      })
      const mention = (await s.history()).find(({ id }) => id === fourth.mentionId)
      expect(mention.problem).toEqual({
        code: 'followChecks',
        params: { handle: s.handle, number: 1, turn: 1, limit: 3 },
      })

      await thorp.kill()
      await thorp.start()
      await gitea.setCheck(s.name, third.publication.commit, failure)
      await gitea.setCheck(s.name, third.publication.commit, { name: 'lint', state: 'passed' })
      for (const run of [first, second, third, fourth]) {
        await pullOn(run).toMatchObject({ state: 'open', checks: { failed: 1, passed: 1 }, waiting: 0 })
      }
      expect(await s.runs()).toHaveLength(4)
    },
  )

  test('a forge that cannot be seen is said to be, and what was last seen stays', async () => {
    const s = await hosted()
    const { run } = await s.ask([write('a.txt'), reply('Done.')])
    await pullOn(run).toMatchObject({ state: 'open', problem: null })
    const repository = `repos/${gitea.user}/${s.name}`
    await gitea.api('PATCH', repository, { has_pull_requests: false })
    await pullOn(run).toMatchObject({ state: 'open', problem: { code: 'forgeDenied' } })
    await gitea.api('PATCH', repository, { has_pull_requests: true })
    await gitea.closePull(s.name, 1)
    expect((await refresh(run)).report).toMatchObject({ state: 'closed', problem: null })
  })
})
