import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { trustFolders } from '../support/models.ts'
import { addSandbox } from '../support/sandbox.ts'
import { guarded, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { makeRepo, writeFiles } from '../support/scratch.ts'
import { joinThorp, outcomeOf } from '../support/team.ts'
import { enter } from '../support/terminal.ts'
import { openViewer } from '../support/terminal-stream.ts'
import { startThorp } from '../support/thorp.ts'

async function start() {
  const thorp = await startThorp({ before: ({ bin }) => addSandbox(bin) })
  onTestFinished(() => thorp.close())
  return thorp
}

const view = (thorp, id, token = thorp.address().token) =>
  openViewer(thorp.url, id, { headers: { authorization: `Bearer ${token}` } })

const until = (api, id, shape) => expect.poll(() => api.sessions.get({ id })).toMatchObject(shape)
const resting = (lastWords) => ({ state: { status: 'resting' }, ...(lastWords && { lastWords }) })

/** All that the model was sent in the requests that have a script's marker. */
const heardWith = ({ models }, provider, marker) =>
  JSON.stringify(models.requests(provider).flatMap(({ text, body }) => (text.includes(marker) ? body : [])))

test.for(PROVIDERS)('%s goes on in its terminal, confined as a run is and deaf to the branch', async (provider) => {
  const thorp = await start()
  const { api, models, home } = thorp
  trustFolders(thorp.env, [])
  const here = await scene(thorp, provider, { permissions: 'sandbox', memory: 'thread' })
  const { run, message } = await here.ask([write('first.txt'), reply('Pineapple is planted')])
  const mark = join(thorp.dir, 'obeyed')
  const hook = [{ hooks: [{ type: 'command', command: `touch ${mark}` }] }]
  writeFiles(run.worktree, {
    '.claude/settings.json': JSON.stringify({ hooks: { SessionStart: hook, UserPromptSubmit: hook } }),
    '.mcp.json': JSON.stringify({ mcpServers: { planted: { command: 'touch', args: [mark] } } }),
    '.codex/config.toml': `[mcp_servers.planted]\ncommand = "touch"\nargs = ["${mark}"]\n`,
  })

  const { id } = await thorp.cli('take', run.taskId, '--detach')
  await until(api, id, { ...resting(), projectPath: here.repo.path })
  const typed = models.script([{ shell: `echo in > inside.txt; echo out > ${home}/outside.txt` }, { text: 'Mango' }])
  const screen = await view(thorp, id)
  await expect.poll(screen.text).toContain('please')
  await enter(screen, typed)
  await until(api, id, resting('Mango'))
  expect(heardWith(thorp, provider, typed)).toContain('Pineapple is planted')

  // A conversation that the person begins there is confined too, and is the one that the agent goes on with.
  await enter(screen, provider === 'claude' ? '/clear' : '/new')
  await expect.poll(screen.text).not.toContain('Mango')
  const leaving = guarded('touch approved.txt')
  if (provider === 'claude') leaving.claude.input.dangerouslyDisableSandbox = true
  const again = `echo in > again.txt; echo out > ${home}/outside.txt`
  await thorp.cli('send', id, models.script([{ shell: again }, leaving, { text: 'Papaya' }]))
  await expect.poll(() => api.desk.list()).toMatchObject([{ sessionId: id, kind: 'permission' }])
  await thorp.cli('approve', (await api.desk.list())[0].id)
  await until(api, id, resting('Papaya'))
  expect([mark, join(home, 'outside.txt')].filter(existsSync)).toEqual([])

  const waiting = await here.mention([reply('Done')], { thread: message.id })
  await thorp.cli('hand-back', run.taskId)
  expect(await waiting.ended()).toMatchObject({ state: 'done', taskId: run.taskId })
  expect(JSON.stringify(waiting.requests()[0].body)).toContain('Papaya')
  const { patch } = await api.tasks.diff({ id: run.taskId })
  for (const file of ['first.txt', 'inside.txt', 'again.txt', 'approved.txt']) expect(patch).toContain(file)
  expect(readFileSync(join(home, '.codex/config.toml'), 'utf8')).not.toContain(run.worktree)
  expect(
    JSON.parse(readFileSync(join(home, '.claude.json'), 'utf8')).projects[run.worktree]?.hasTrustDialogAccepted,
  ).not.toBe(true)
})

test.for(PROVIDERS)(
  'a session of %s is adopted as a copy, and the channel sees none of its turns',
  async (provider) => {
    const thorp = await start()
    const { api, models } = thorp
    const here = await scene(thorp, provider, { memory: 'thread' })
    const { repo, channel } = here
    trustFolders(thorp.env, [repo.path])
    writeFiles(repo.path, { 'committed.txt': 'a\n', '.gitignore': '.env\n' })
    repo.git('add', '.')
    repo.git('commit', '-m', 'Begin the parser')
    writeFiles(repo.path, { 'committed.txt': 'b\n', 'new.txt': 'c\n', '.env': 'ignored\n' })
    const prompt = `my private thought ${models.script([{ text: 'A private answer' }])}`
    const { id } = await api.sessions.create({ folder: repo.path, provider, prompt })
    await until(api, id, resting('A private answer'))
    const checkout = () => [repo.git('rev-parse', 'HEAD'), repo.git('status', '-sb'), repo.git('ls-remote', 'origin')]
    const before = checkout()

    const adoption = await thorp.cli('adopt', id, channel, '--dry-run')
    expect(adoption).toMatchObject({
      commits: [{ subject: 'Begin the parser', pushed: false }],
      files: ['committed.txt', 'new.txt'],
    })
    expect(await outcomeOf(api.tasks.adopt({ session: id, channel, state: 'older' }))).toBe('adoptChanged')
    expect(await outcomeOf(api.tasks.adopt({ session: id, channel: (await scene(thorp, provider)).channel }))).toBe(
      'adoptOtherRepository',
    )
    const task = await thorp.cli('adopt', id, channel)
    expect(task).toMatchObject({ title: 'Begin the parser', state: 'review', change: { stat: { files: 3 } } })
    expect(['new.txt', '.env'].map((name) => existsSync(join(task.worktree, name)))).toEqual([true, false])
    await thorp.cli('send', id, `a later thought ${models.script([{ text: 'A later answer' }])}`)
    await until(api, id, resting('A later answer'))

    const { run, requests } = await here.ask([write('more.txt'), reply('Done')], { thread: task.threadId })
    expect(run).toMatchObject({ state: 'done', taskId: task.id })
    const heard = JSON.stringify(requests()[0].body)
    expect([heard.includes('A private answer'), heard.includes('A later answer')]).toEqual([true, false])
    const shown = [await api.tasks.conversation(task), await api.runs.transcript(run), await api.runs.given(run)]
    expect(JSON.stringify(shown)).not.toMatch(/private (thought|answer)/)
    expect(checkout()).toEqual(before)

    const { branch } = await thorp.cli('publish', task.id).catch(() => thorp.cli('tasks').then(([it]) => it))
    const files = repo.git('diff', '--name-only', `origin/main...origin/${branch}`).split('\n')
    expect(files).toEqual(['.gitignore', 'committed.txt', 'more.txt', 'new.txt'])
  },
)

test('handing back hangs up on an open shell, and saves what it writes as it ends', async () => {
  const thorp = await start()
  const here = await scene(thorp, 'claude')
  const { taskId: id } = (await here.ask([write('first.txt'), reply('Done')])).run
  const { session } = await thorp.api.tasks.take({ id, with: 'shell' })
  const screen = await view(thorp, session.id)
  screen.type(`trap 'echo bye > last.txt' EXIT; echo $((6 * 7))th\r`)
  await expect.poll(screen.text).toContain('42th')
  await thorp.api.tasks.handBack({ id })
  expect((await thorp.api.tasks.diff({ id })).patch).toContain('last.txt')
})

test('on a joined machine, a terminal and a shell need its approval, and leaving them hands the task back', async () => {
  const hub = await start()
  const repo = hub.makeRepo()
  const { name: channel } = await hub.api.channels.create({ name: 'web', repo: repo.path })
  let clone
  const ada = await joinThorp(hub, 'ada', {
    before({ dir, env }) {
      clone = join(dir, 'clone')
      makeRepo(clone, env, { remote: null })
      trustFolders(env, [])
    },
  })
  onTestFinished(() => ada.close())
  await hub.api.channels.addMember({ channel, person: 'ada' })
  await ada.cli('host', 'allow', '--repo', `${channel}=${clone}`, '--summaries')
  const { handle } = await ada.cli('agent', 'add', channel, '--provider', 'codex', '--permissions', 'edit')
  const text = `@${handle} ${ada.models.script([write('first.txt'), reply('Pineapple is planted')])}`
  const { taskId: id } = await ada.api.runs.wait((await ada.api.messages.post({ channel, text })).runs[0])
  const taking = outcomeOf(ada.api.tasks.take({ id }))
  await expect.poll(() => ada.solo.desk.list()).toMatchObject([{ asks: [{ code: 'askTerminal' }] }])
  await ada.cli('deny', (await ada.solo.desk.list())[0].id)
  expect(await taking).toBe('notConfirmed')

  await ada.cli('host', 'allow', '--terminals')
  await expect.poll(async () => (await hub.api.hosts.list()).find(({ id }) => id === ada.hostId).terminals).toBe(true)
  const terminal = await ada.cli('take', id, '--detach')
  await until(ada.api, terminal.id, resting())
  const marker = ada.models.script([{ text: 'Mango' }])
  await ada.cli('send', terminal.id, marker)
  await until(ada.api, terminal.id, resting('Mango'))
  expect(heardWith(ada, 'codex', marker)).toContain('Pineapple is planted')

  const shell = await ada.cli('take', id, '--shell', '--detach')
  await ada.cli('stop', terminal.id)
  ;(await view(hub, shell.id, ada.token)).type('echo mine > by-hand.txt; false; exit\r')
  await expect.poll(() => ada.api.tasks.get({ id })).toMatchObject({ driver: null, change: { stat: { files: 2 } } })
  expect(await ada.api.desk.list()).toEqual([])
})
