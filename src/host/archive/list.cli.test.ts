import { appendFileSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { until } from '../../../test/support/external-machine.ts'
import { prose, rows, writeTranscript } from '../../../test/support/external-records.ts'
import { PROVIDERS } from '../../../test/support/scenes.ts'
import { scratch, writeFiles } from '../../../test/support/scratch.ts'
import { createArchive } from './index.ts'

function shelf(env = {}) {
  const { dir: home, remove } = scratch()
  const options = { stateDir: join(home, 'data/state'), dataDir: join(home, 'data'), env: { HOME: home, ...env } }
  let archive = createArchive(options)
  onTestFinished(() => archive.close().then(remove))
  const search = (text) =>
    until(async () => {
      const page = await archive.list({ text, limit: 100 })
      return page.index.done === page.index.total && page
    })
  return {
    ...options,
    home,
    file: join(options.stateDir, 'index.db'),
    archive: () => archive,
    write: (provider, said, more) => writeTranscript(home, provider, said, more),
    search,
    finds: async (text) => (await search(text)).sessions.map(({ task }) => task),
    async restart(meanwhile) {
      await archive.close()
      meanwhile()
      archive = createArchive(options)
    },
  }
}

const asks = (text) => [['prompt', text]]

test('lists people’s sessions newest first, by their recorded folder, and nothing else', async () => {
  const { write, archive, dataDir, home } = shelf()
  write('claude', asks('one'), { cwd: '/work/café', age: 10 })
  write('claude', asks('two'), { cwd: '/work/cafè', age: 20 })
  write('codex', [...asks('early'), ...asks('three\nlines')], { age: 30 })
  write('claude', asks('terminal'), { cwd: join(dataDir, 'worktrees/terminals/a'), age: 40 })
  write('codex', asks('visitor'), { cwd: join(dataDir, 'worktrees/a'), age: 50 })
  const titled = write('claude', asks('untitled'), { cwd: `${dataDir}2` })
  appendFileSync(
    titled.path,
    '{"type":"custom-title","customTitle":"Chosen"}\n{"type":"ai-title","aiTitle":"Made up"}\n',
  )
  const named = write('codex', asks('unnamed'), { age: 60 })
  writeFiles(home, {
    '.codex/session_index.jsonl': `${JSON.stringify({ id: named.providerSessionId, thread_name: 'Named' })}\n`,
  })

  write('claude', asks('run'), { cwd: join(dataDir, 'worktrees/a') })
  write('codex', asks('run'), { cwd: join(dataDir, 'private/sessions/a'), head: { originator: 'thorp' } })
  write('claude', asks('child'), { head: { isSidechain: true } })
  write('codex', asks('child'), { head: { parent_thread_id: named.providerSessionId } })
  write('codex', asks('title'), { head: { thread_source: 'thread_title' } })
  writeFileSync(write('claude', []).path, '')

  const { sessions, more } = await archive().list({ limit: 7 })
  expect(sessions.map(({ task }) => task)).toEqual([
    'Chosen',
    'one',
    'two',
    'three lines',
    'terminal',
    'visitor',
    'Named',
  ])
  expect([more, sessions[1].cwd, sessions[2].cwd]).toEqual([false, '/work/café', '/work/cafè'])
  expect(sessions[1].id).toMatch(/^\w{10,20}$/)
  expect(await archive().find(sessions[1].id)).toEqual(sessions[1])
})

test('pages leave out no session, even of those changed in the same millisecond', async () => {
  const { write, archive } = shelf()
  for (let i = 0; i < 9; i++) utimesSync(write(PROVIDERS[i % 2], asks(`task ${i}`)).path, 1e9, 1e9)
  const all = []
  for (let more = true; more; ) {
    const page = await archive().list({ before: all.at(-1)?.updatedAt, limit: 2 })
    all.push(...page.sessions)
    more = page.more
  }
  expect([all.length, new Set(all.map(({ task }) => task)).size]).toEqual([9, 9])
})

test.for(PROVIDERS)('finds words of %s’s prompts and replies, and never of its tools', async (provider) => {
  const { write, search, finds, file } = shelf()
  const long = `${prose(1, 100_000)} needle ${prose(2, 100_000)}`
  write(provider, [...asks('ログインの認証を直して'), ['call', 'grep commandword'], ['output', 'outputword']])
  write(provider, [...asks('Répare le déploiement'), ['text', long], ['text', 'Voilà, c’est réglé.']], { age: 5 })

  const [{ match }] = (await search('認証')).sessions
  expect(match.marks.map((mark) => match.excerpt.slice(...mark))).toEqual(['認証'])
  expect((await search('NEEDLE')).sessions[0].match.excerpt).toContain(' needle ')
  for (const text of ['deploiement', 'regle repare', '"le deploiement"']) {
    expect(await finds(text)).toEqual(['Répare le déploiement'])
  }
  for (const text of ['outputword', 'commandword', '認証 regle', '"deploiement le"', '" * (', 'needle OR zzz']) {
    expect(await finds(text)).toEqual([])
  }
  expect(readFileSync(file, 'latin1')).not.toContain('utputword')
  expect(statSync(file).mode & 0o077).toBe(0)
})

test('follows transcripts that grow, are rewritten and are deleted', async () => {
  const { write, finds, restart } = shelf()
  const { path } = write('claude', asks('alpha'))
  expect(await finds('alpha')).toHaveLength(1)
  const reply = rows.claude.text('beta')
  appendFileSync(path, reply.slice(0, 30))
  expect(await finds('beta')).toEqual([])
  await restart(() => appendFileSync(path, reply.slice(30)))
  expect(await finds('alpha beta')).toHaveLength(1)
  writeFileSync(path, rows.claude.head('', '/work/app') + rows.claude.prompt('gamma'))
  expect([await finds('alpha'), await finds('gamma')]).toEqual([[], ['gamma']])
  rmSync(path)
  expect(await finds('gamma')).toEqual([])
})

const FAULTS = {
  'no database': (file) => writeFileSync(file, 'nonsense'.repeat(1000)),
  'damaged inside': (file) => writeFileSync(file, readFileSync(file).fill(7, 4096 * 3)),
  'of another version': (file) => {
    const db = new DatabaseSync(file)
    db.exec('update settings set version = 0; delete from pieces')
    db.close()
  },
}

test.for(Object.keys(FAULTS))('an index that is %s is built again', async (fault) => {
  const { write, finds, restart, file } = shelf()
  write('codex', asks('alpha'))
  await finds('alpha')
  await restart(() => FAULTS[fault](file))
  expect(await finds('alpha')).toEqual(['alpha'])
})

test('stays within its disk limit by leaving out the oldest', async () => {
  const { write, search, finds, file } = shelf({ THORP_INDEX_MB: '1' })
  const add = (i) => write('claude', [...asks(`session${i}x`), ['text', prose(i, 60_000)]], { age: 1000 - i })
  for (let i = 0; i < 40; i++) add(i)
  expect(await search('session39x')).toMatchObject({ sessions: [{}], index: { full: true } })
  expect(await finds('session0x')).toEqual([])
  for (let i = 40; i < 60; i++) add(i)
  expect([await finds('session59x'), await finds('session55x'), await finds('session30x')]).toEqual([
    ['session59x'],
    ['session55x'],
    [],
  ])
  expect(statSync(file).size).toBeLessThan(1_000_000)
})

test('a limit that is no number is refused by name', () => {
  expect(() => createArchive({ stateDir: '', dataDir: '', env: { THORP_INDEX_MB: 'lots' } })).toThrow(/THORP_INDEX_MB/)
})

test('finds a session by its title or folder, also after a renaming, and says which entry a match is in', async () => {
  const { write, finds, search, archive, home } = shelf()
  const titled = write('claude', [...asks('alpha'), ['text', 'beta gamma']], { cwd: join(home, 'code/shop') })
  appendFileSync(titled.path, '{"type":"ai-title","aiTitle":"Refund rounding"}\n')
  const { providerSessionId: id } = write('codex', asks('delta'), { cwd: '/work/blog', age: 9 })
  for (const text of ['refund', 'SHOP', 'shop rounding beta', '~/code/sh', `${home}/code/shop/`])
    expect(await finds(text), text).toEqual(['Refund rounding'])
  expect([await finds('code'), await finds('blog refund')]).toEqual([[], []])

  for (const name of ['Tags', 'Feeds']) {
    writeFiles(home, { '.codex/session_index.jsonl': `${JSON.stringify({ id, thread_name: name })}\n` })
    expect((await search(name)).sessions).toMatchObject([{ match: { excerpt: name, marks: [[0, name.length]] } }])
  }
  expect(await finds('tags')).toEqual([])

  const [found] = (await search('shop gamma')).sessions
  const { entries } = await archive().history(found, { before: found.match.entry + 1, limit: 1 })
  expect(entries).toMatchObject([{ seq: found.match.entry, event: { text: 'beta gamma' } }])
})

test('spreads a conversation’s own total over the times of its requests, and leaves runs out', async () => {
  const { write, archive, dataDir } = shelf()
  const [monday, tuesday] = [1, 2].map((day) => Date.UTC(2026, 5, day))
  const usage = { input_tokens: 100, output_tokens: 10 }
  const request = (id, at) => ({ type: 'assistant', timestamp: new Date(at), message: { id, model: 'new', usage } })
  const lines = [monday, monday + 1, monday + 2, tuesday].map((at, id) => request(id, at))
  const total = { type: 'cost-state', totalCostUSD: 8, modelUsage: {} }
  const text = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('')
  const { path } = write('claude', asks('mine'))
  for (const file of [path, write('claude', asks('run'), { cwd: join(dataDir, 'worktrees/a') }).path])
    appendFileSync(file, text(lines))
  expect(await archive().spending(0)).toMatchObject([
    { task: 'mine', usage: { usd: null, unlisted: { new: { input: 400 } } } },
  ])
  appendFileSync(path, text([total]))
  expect(await archive().spending(tuesday)).toMatchObject([
    { usage: { usd: 8 }, shares: [{ at: tuesday, share: 0.25 }] },
  ])
  expect(await archive().spending(tuesday + 3600_000)).toEqual([])
})
