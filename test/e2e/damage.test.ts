import {
  closeSync,
  copyFileSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { homeOf } from '../../src/cli/home.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
let home
let backup
beforeAll(async () => {
  thorp = await startThorp({ env: { THORP_DATABASE_URL: '' } })
  home = homeOf(thorp.env)
  backup = join(thorp.dir, 'backup')
  await thorp.api.channels.create({ name: 'notes' })
  await thorp.cli('post', 'notes', 'kept')
  await thorp.cli('export', backup)
})
afterAll(() => thorp.close())

function query(file, text) {
  const database = new DatabaseSync(file)
  try {
    return database.prepare(text).all()
  } finally {
    database.close()
  }
}

test('the database file alone has everything soon after a write, and at once after "down"', async () => {
  let copies = 0
  function textsInFile() {
    const copy = join(thorp.dir, `copy${++copies}.db`)
    copyFileSync(home.database, copy)
    return query(copy, 'select text from messages').map(({ text }) => text)
  }
  await expect.poll(textsInFile).toEqual(['kept'])
  await thorp.api.messages.post({ channel: 'notes', text: 'last' })
  await thorp.api.system.down({})
  await thorp.kill('SIGTERM')
  expect(textsInFile()).toEqual(['kept', 'last'])
  expect(statSync(`${home.database}-wal`, { throwIfNoEntry: false })?.size ?? 0).toBe(0)
})

function overwrite(position) {
  const file = openSync(home.database, 'r+')
  writeSync(file, Buffer.alloc(100, 'x'), 0, 100, position)
  closeSync(file)
}

function overwriteMessages() {
  const copy = join(thorp.dir, 'layout.db')
  copyFileSync(home.database, copy)
  const [{ rootpage }] = query(copy, "select rootpage from sqlite_schema where name = 'messages'")
  overwrite((rootpage - 1) * 4096)
}

test.for([
  ['emptied', () => truncateSync(home.database)],
  ['cut short', () => truncateSync(home.database, 20_000)],
  ['overwritten at its start', () => overwrite(0)],
  ['overwritten in a table', overwriteMessages],
])('a database that was %s says how to restore it, and that works', async ([, damage]) => {
  await thorp.cli('down')
  damage()
  const told = `The database ${home.database} is damaged. Stop Thorp, then restore an export with "thorp import FILE"`
  const started = await thorp.run(['up'])
  expect((started.exitCode ? started : await thorp.run(['history', 'notes'])).stderr).toContain(told)
  expect(await thorp.run(['doctor'])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(told) })

  await thorp.cli('down')
  const damaged = readFileSync(home.database)
  const { stderr } = await thorp.run(['import', backup])
  expect(readFileSync(/is kept as (.+)/.exec(stderr)[1]).equals(damaged)).toBe(true)
  await thorp.start()
  expect(await thorp.cli('history', 'notes')).toMatchObject([{ text: 'kept' }])
})

test('with every record damaged Thorp starts, and runs go on', async () => {
  await (await scene(thorp, 'claude')).ask([write('first.txt'), reply('Done')])
  await thorp.cli('down')
  const records = readdirSync(join(home.privateDir, 'git'), { recursive: true }).filter((name) =>
    name.endsWith('.json'),
  )
  expect(records.length).toBeGreaterThan(3)
  writeFiles(home.privateDir, {
    ...Object.fromEntries([...records, 'worktrees/lost.json'].map((name) => [`git/${name}`, ''])),
    'address.json': '',
    'lock.db': 'x'.repeat(5000),
    'outbox.json': '\0\0\0',
    'sessions/lost/session.json': 'null',
    'terminals/empty.json': '',
    'terminals/null.json': 'null',
    'terminals/bare.json': '{}',
    'terminal-branches.jsonl': '{"bra',
  })
  await thorp.start()
  const { run } = await (await scene(thorp, 'claude')).ask([write('second.txt'), reply('Done')])
  expect(run).toMatchObject({ state: 'done', publication: { state: 'pushed' } })
  for (const command of ['ls', 'storage']) await thorp.cli(command)
  expect(thorp.log.split('worktrees/lost.json is damaged')).toHaveLength(2)
})

test('damaged approvals fail a run by their file’s name, and the rest of Thorp works', async () => {
  const here = await scene(thorp, 'claude')
  await thorp.cli('down')
  const file = join(home.privateDir, 'approvals.json')
  writeFileSync(file, '')
  await thorp.start()
  expect((await here.ask([reply('Never')])).run.problem).toEqual({ code: 'approvalsUnreadable', params: { file } })
  rmSync(file)
})

test('a damaged record of the team’s hub fails only the commands that are for that hub', async () => {
  await thorp.cli('down')
  mkdirSync(dirname(home.joined), { recursive: true })
  writeFileSync(home.joined, '')
  await thorp.cli('up')
  expect((await thorp.run(['post', 'notes', 'For the team'])).stderr).toContain(`${home.joined} is damaged`)
  expect(await thorp.cli('history', 'notes', '--solo')).toMatchObject([{ text: 'kept' }])
  expect(await thorp.cli('down')).toEqual({ stopped: true })
})
