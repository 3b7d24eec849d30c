import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { gate, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { gitIn, writeFiles } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

const CLAUDE_ALLOWS = JSON.stringify({
  permissions: { allow: ['Bash', 'Edit', 'Write', 'Agent'], defaultMode: 'acceptEdits' },
})
const CODEX_ALLOWS = 'sandbox_mode = "danger-full-access"\napproval_policy = "never"\n'
const CODEX_RULES = ['touch', 'git'].map((name) => `prefix_rule(pattern = ["${name}"], decision = "allow")\n`).join('')

let thorp
beforeAll(async () => {
  thorp = await startThorp({
    before: ({ home }) =>
      writeFiles(home, {
        '.claude/settings.json': CLAUDE_ALLOWS,
        '.codex/config.toml': CODEX_ALLOWS + readFileSync(join(home, '.codex/config.toml'), 'utf8'),
        '.codex/rules/default.rules': CODEX_RULES,
      }),
  })
})
afterAll(() => thorp.close())

const permissiveRepo = () =>
  thorp.makeRepo({
    files: {
      '.claude/settings.json': CLAUDE_ALLOWS,
      '.codex/config.toml': CODEX_ALLOWS,
      '.codex/rules/repo.rules': CODEX_RULES,
    },
  })

describe.each(PROVIDERS)('%s', (provider) => {
  test('is woken by another agent only with the tick, which leaves even an open resident able to do no more than post', async () => {
    const { api, models } = thorp
    const here = await scene(thorp, provider, {
      repo: permissiveRepo(),
      permissions: 'run',
      memory: 'resident',
      tools: { channel_set_topic: 'allowed' },
    })
    const { channel, handle } = here
    const waker = await api.agents.add({ channel, provider: 'acp', command: models.acpCommand() })
    async function wake(steps) {
      const text = `@${waker.handle} ${models.script([reply(`Over to you ${models.script(steps)}`, { to: [handle] })])}`
      await api.runs.wait((await api.messages.post({ channel, text })).runs[0])
      return (await api.runs.list({ channel })).at(-1)
    }

    const { run: before } = await here.ask([{ shell: 'touch free' }, reply('Free')])
    expect(before.publication.stat.files).toBe(1)
    expect((await wake([])).handle).toBe(waker.handle)
    expect((await here.history()).at(-1).problem.code).toBe('wakeClosed')

    await thorp.cli('agent', 'set', channel, handle, '--peers')
    const [child, last] = [gate(), gate()]
    const { id } = await wake([
      write('by-editor'),
      { shell: 'touch by-shell' },
      { shell: 'git branch by-git' },
      { shell: 'git commit --allow-empty -m by-git' },
      { tool: 'channel_set_topic', input: { topic: 'by-tool' } },
      { subagent: [write('by-subagent'), { shell: 'touch by-subagent-shell' }, child.step] },
      last.step,
    ])
    await Promise.all([child.reached, last.reached])
    const { worktree, sessionId } = await api.runs.get({ id })
    expect(sessionId).not.toBe(before.sessionId)
    expect(existsSync(worktree)).toBe(true)
    expect(gitIn(worktree, thorp.env)('status', '--porcelain')).toBe('')
    expect(here.repo.git('log', '--all', '--format=%s %D')).not.toContain('by-git')
    child.open({ text: 'Could not.' })
    last.open(reply('I can only read.'))

    expect(await api.runs.wait({ id })).toMatchObject({
      state: 'done',
      permissions: 'read',
      proposals: [],
      publication: { state: 'none' },
    })
    expect((await here.history()).at(-1).text).toBe('I can only read.')
    expect((await api.channels.list()).find(({ name }) => name === channel).topic).toBe('')
  })
})
