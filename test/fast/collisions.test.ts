import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startGithub } from '../support/github.ts'
import { useHub } from '../support/hub.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { listenLive } from '../support/team.ts'

const thorp = useHub()
let forge
let count = 0
beforeAll(async () => {
  forge = await startGithub()
})
afterAll(() => forge.close())

/** Ten lines, with these replaced. */
const lines = (edits = {}) => Array.from({ length: 10 }, (_, n) => `${edits[n] ?? n}\n`).join('')
const files = { 'a.txt': lines(), 'old/one.txt': 'one\n' }

async function hosted(channel = {}) {
  forge.signIn(thorp.home)
  const repo = thorp.makeRepo({ files, remote: await forge.createRepo(`repo-${++count}`) })
  return scene(thorp, 'claude', { repo, permissions: 'run', channel })
}

const did = async (here, title, ...steps) => (await here.ask([...steps, reply('Done.', { title })])).run.taskId
const taskOf = (id) => thorp.api.tasks.get({ id })

/** Each collision as the titles of its tasks, then its files. */
async function found(api = thorp.api) {
  const [collisions, tasks] = [await api.tasks.collisions(), await thorp.api.tasks.list({})]
  const titles = (ids) => tasks.filter(({ id }) => ids.includes(id)).map(({ title }) => title)
  return collisions
    .map(({ taskIds, files, unknown }) => `${titles(taskIds).join('+')}: ${unknown?.code ?? files}`)
    .sort()
}

async function merge(id) {
  const { report } = await thorp.api.pulls.refresh({ id })
  await thorp.api.pulls.merge({ id, commit: report.head })
}

test('only what git would not merge collides, and a merge makes that a conflict with the base', async () => {
  const here = await hosted()
  const top = await did(here, 'Top', write('a.txt', lines({ 0: 'top' })))
  const rival = await did(here, 'Rival', write('a.txt', lines({ 0: 'rival' })), write('b.txt'))
  await did(here, 'Bottom', write('a.txt', lines({ 9: 'bottom' })), write('b.txt'))
  expect(await found()).toEqual(['Top+Rival: a.txt'])
  expect((await thorp.cli('tasks')).map(({ conflictsWith }) => conflictsWith)).toEqual([[rival], [top], []])

  await merge(top)
  await expect.poll(found).toEqual(['Rival: a.txt'])
  // It has the merged line, which is none of its doing.
  await did(here, 'Later', write('a.txt', lines({ 0: 'top', 5: 'later' })))
  expect(await found()).toEqual(['Rival: a.txt'])
  expect((await thorp.cli('tasks'))[1]).toMatchObject({ conflictsWith: [], conflictsWithBase: true })
  await thorp.api.tasks.close({ id: rival })
  expect(await found()).toEqual([])
})

test('a file against a folder, and a new file in a renamed folder, collide with no file in common', async () => {
  const here = await scene(thorp, 'claude', { repo: thorp.makeRepo({ files }), permissions: 'run' })
  await did(here, 'File', write('né x'))
  await did(here, 'Folder', write('né x/inner.txt'))
  await did(here, 'Rename', { shell: 'git mv old new' })
  await did(here, 'Add', write('old/two.txt', 'two\n'))
  expect(await found()).toEqual(['File+Folder: né x', 'Rename+Add: new/two.txt'])
})

test('work under way collides, its agent is told once, and nothing of it reaches the repository', async () => {
  const repo = thorp.makeRepo({ files })
  const here = await scene(thorp, 'claude', { repo })
  const first = await did(here, 'First', write('a.txt', lines({ 0: 'first' })))
  const objects = repo.git('count-objects', '-v')
  const { agent, message, ended } = await here.begin()
  const live = await listenLive(thorp.url, thorp.address().token)
  await agent.writes('a.txt', lines({ 0: 'second' }))
  thorp.clock.sleep(0.1)
  // The clock's jump can make a search under way look slow, and that is announced first.
  const known = () => live.changes().find(({ collision }) => collision && !collision.unknown)
  await expect.poll(() => known()?.collision.files).toEqual(['a.txt'])
  expect(repo.git('count-objects', '-v')).toBe(objects)
  expect(repo.git('status', '--porcelain')).toBe('')

  const uses = (id) => agent.emits({ type: 'tool-started', tool: { id, name: 'Read', summary: id } })
  await uses('one')
  await expect.poll(() => agent.unread).toHaveLength(1)
  await uses('two')
  await agent.writes('a.txt', lines({ 9: 'second' }))
  expect(await found()).toEqual([])
  expect(agent.unread).toMatchObject([{ text: expect.stringMatching(/"title":"First".*"files":\["a.txt"\]/) }])

  await agent.writes('a.txt', lines({ 0: 'second' }))
  // The note holds up no reply.
  expect(await agent.posts('Done.', { title: 'Second' })).toMatch(/^Posted/)
  await agent.goesIdle()
  await ended()
  expect((await thorp.cli('tasks'))[1].conflictsWith).toEqual([first])
  const next = await here.ask([reply('Seen.')], { thread: message.id })
  expect(next.requests()[0].text).toMatch(/# Conflicts.*"title":"First"/s)
})

test('neither a person nor an agent learns of a task that they cannot see', async () => {
  const repo = thorp.makeRepo({ files })
  const open = await scene(thorp, 'claude', { repo })
  const hidden = await scene(thorp, 'codex', { repo, channel: { private: true } })
  const other = await thorp.addMachine('Bo')
  const early = await listenLive(thorp.url, other.token)
  const secret = await did(hidden, 'Secret', write('a.txt', 'secret\n'))
  const { message } = await open.ask([write('a.txt', 'public\n'), reply('Done.', { title: 'Public' })])
  expect(await found()).toEqual(['Secret+Public: a.txt'])
  expect(await found(other.api)).toEqual([])
  const next = await open.ask([reply('Seen.')], { thread: message.id })
  expect(next.requests()[0].text).not.toContain('# Conflicts')
  const late = await listenLive(thorp.url, other.token)
  expect(late.frames[0].snapshot.collisions).toEqual([])
  expect(JSON.stringify(early.frames)).not.toContain(secret)

  await thorp.api.channels.update({ channel: hidden.channel, private: false })
  expect(await found(other.api)).toEqual(['Secret+Public: a.txt'])
})

test('tasks on two machines collide once pushed, and a machine that is away is not guessed at', async () => {
  const here = await hosted()
  const bo = await thorp.addMachine('Bo')
  await thorp.api.channels.addMember({ channel: here.channel, person: 'Bo' })
  const clone = join(thorp.dir, 'clone')
  here.repo.git('clone', here.repo.git('remote', 'get-url', 'origin'), clone)
  const { prepare } = bo.commands
  bo.commands.prepare = (order) => prepare({ ...order, source: { ...order.source, repo: clone } })
  const { handle } = await bo.api.agents.add({ channel: here.channel, provider: 'codex', permissions: 'edit' })
  await did(here, 'Mine', write('a.txt', 'mine\n'))
  const script = thorp.models.script([write('a.txt', 'theirs\n'), reply('Done.', { title: 'Theirs' })])
  await bo.api.runs.wait((await bo.api.messages.post({ channel: here.channel, text: `@${handle} ${script}` })).runs[0])
  await expect.poll(found).toEqual(['Mine+Theirs: a.txt'])
  bo.goesAway()
  await expect.poll(found).toEqual(['Mine+Theirs: a.txt', 'Theirs: conflictsHostOffline'])
})

test('while the first search after a start is slow, it is not known', async () => {
  await did(await scene(thorp, 'claude', { repo: thorp.makeRepo({ files }) }), 'One', write('a.txt'))
  await thorp.stop()
  const { findConflicts } = thorp.host.commands
  const held = gate()
  thorp.host.commands.findConflicts = (order) => held.step().then(() => findConflicts(order))
  await thorp.start()
  const live = await listenLive(thorp.url, thorp.address().token)
  await held.reached
  thorp.clock.sleep(0.1)
  await expect.poll(live.changes).toContainEqual({
    type: 'collision',
    collision: expect.objectContaining({ unknown: { code: 'conflictsPending' } }),
  })
  held.open()
  expect(await found()).toEqual([])
})

test('with a git before 2.38 it is not known', async () => {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim()
  const git = join(thorp.bin, 'git')
  rmSync(git, { force: true })
  writeFiles(thorp.bin, {
    git: `#!/bin/sh\nfor last; do :; done\n[ "$last" = version ] && echo 'git version 2.37.1 (Apple Git-137.1)' && exit\nexec ${real} "$@"\n`,
  })
  chmodSync(git, 0o755)
  await did(await scene(thorp, 'claude', { repo: thorp.makeRepo({ files }) }), 'One', write('a.txt'))
  expect(await found()).toEqual(['One: gitTooOldForConflicts'])
  expect((await thorp.run(['tasks'])).stdout).toContain('not known')
})

test('after a merge, the clean tasks are brought up to date and checked again, and the rest are left alone', async () => {
  const mend = thorp.models.script([{ shell: 'git rm -q clash.txt' }, reply('Mended.')])
  const checkCommand = `if [ -e merged.txt ] && [ -e clash.txt ]; then echo ${mend}; exit 1; fi`
  const here = await hosted({ autoUpdate: true, checkCommand })
  const merged = await did(here, 'Merged', write('a.txt', 'merged\n'), write('merged.txt'))
  const rival = await taskOf(await did(here, 'Rival', write('a.txt', 'rival\n')))
  const edited = await taskOf(await did(here, 'Edited', write('edited.txt')))
  writeFiles(edited.worktree, { 'edited.txt': 'by hand\n' })
  const clean = await did(here, 'Clean', write('clean.txt'))
  const clash = await did(here, 'Clash', write('clash.txt'), write('more.txt'))
  const held = gate()
  const working = await here.mention([write('working.txt'), held.step])
  await held.reached

  await merge(merged)
  async function isUpToDate(id) {
    const { change, check } = await taskOf(id)
    const has = here.repo.git('ls-tree', '--name-only', `origin/${change.branch}`).includes('merged.txt')
    return has && change.pushed === change.saved && check.commit === change.saved && check.state === 'passed'
  }
  await expect.poll(() => isUpToDate(clean)).toBe(true)
  expect(await here.nth(7)).toMatchObject({ taskId: clash, state: 'done' })
  expect(await isUpToDate(clash)).toBe(true)
  held.open(reply('Done.'))
  const { taskId } = await working.ended()
  await expect.poll(() => isUpToDate(taskId)).toBe(true)
  for (const { id, change } of [rival, edited]) expect((await taskOf(id)).change).toEqual(change)
  expect(readFileSync(join(edited.worktree, 'edited.txt'), 'utf8')).toBe('by hand\n')

  const { worktree, threadId, runId } = await taskOf(clean)
  expect(existsSync(join(worktree, 'merged.txt'))).toBe(true)
  const { run } = await here.ask([write('next.txt'), reply('More.')], { thread: threadId })
  expect(run.publication).toMatchObject({ state: 'opened', stat: { files: 1 } })
  expect((await taskOf(clean)).change.stat.files).toBe(2)
  expect((await thorp.api.runs.diff({ id: runId })).patch).not.toContain('merged.txt')
})

test('work that was never pushed is updated in place, and only in a channel that asks for it', async () => {
  const here = await hosted()
  const local = await scene(thorp, 'codex', { repo: here.repo, channel: { keepLocal: true, autoUpdate: true } })
  const merged = await did(here, 'Merged', write('merged.txt'))
  const usual = await taskOf(await did(here, 'Usual', write('usual.txt')))
  const { id, change } = await taskOf(await did(local, 'Local', write('local.txt')))
  await merge(merged)
  await expect.poll(async () => (await taskOf(id)).change.saved).not.toBe(change.saved)
  expect(here.repo.git('ls-tree', '--name-only', change.branch)).toMatch(/local.txt\nmerged.txt/)
  expect((await taskOf(id)).change).toMatchObject({ pushed: null, stat: { files: 1 } })
  expect((await taskOf(usual.id)).change).toEqual(usual.change)
})
