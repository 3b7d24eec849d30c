import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { ENGINES, needs, person, useDatabases } from '../../../test/support/databases.ts'
import { termsOf } from '../../protocol/words.ts'
import { migrations } from '../store/migrations/index.ts'
import { findWords } from '../store/word-index.ts'
import { exportWorkspace } from './export.ts'
import { importWorkspace } from './import.ts'

const databases = useDatabases()
const BYTES = randomBytes(70_000)
const TEXT = 'Élève\0\x01\u2028\r\n認証'

const message = (n) => ({
  id: `m${n}`,
  channelId: 'c',
  kind: 'person',
  author: 'a',
  text: `${TEXT} number${n}`,
  createdAt: n,
  progress: 0,
  replyCount: 0,
  attachments: '[]',
})

async function filled(engine) {
  const source = await databases.create(engine)
  const store = await databases.open(source)
  const flags = { keepLocal: 0, private: 0, archived: 0, room: 0, wakeLimit: 1 }
  const rows = {
    people: person('a'),
    channels: { id: 'c', name: 'c', topic: '', ownerId: 'a', createdAt: 1, budgetUsd: 0.1, ...flags },
    messages: Array.from({ length: 600 }, (_, i) => message(i + 1)),
    files: { id: 'f', channelId: 'c', ownerId: 'a', name: 'f', type: '', createdAt: 1 },
    pieces: Array.from({ length: 10 }, (_, position) => ({ fileId: 'f', position, bytes: BYTES.subarray(position) })),
    requests: { id: 'gone', data: '' },
    excerpts: { id: 'q', data: 'said in private' },
    remoteExcerpts: { id: 'q', data: 'said in private' },
  }
  for (const [table, values] of Object.entries(rows)) await store.db.insertInto(table).values(values).execute()
  await store.db.deleteFrom('requests').execute()
  return { source, store }
}

async function exported(source, options = {}) {
  const path = databases.newPath()
  await exportWorkspace(source, path, { version: '1.2.3', ...options })
  return path
}

const textOf = (path) => gunzipSync(readFileSync(path)).toString()
const timeless = (path) => textOf(path).replace(/"createdAt":\d+/, '')
const codeOf = (promise) => promise.then(Boolean, (error) => error.problem?.code ?? error)

describe.each([ENGINES, ENGINES.toReversed(), ['SQLite', 'SQLite']])('from %s to %s', (from, to) => {
  needs(from, to)

  test('a workspace moves whole, with its search and its numbering', async () => {
    const { source, store } = await filled(from)
    const path = await exported(source)
    expect(statSync(path).mode & 0o777).toBe(0o600)
    expect(textOf(path)).not.toContain('said in private')

    const target = await databases.create(to)
    const { rows } = await importWorkspace(target, path)
    const { db } = await databases.open(target)
    const tables = (await db.introspection.getTables()).map(({ name }) => name)
    expect(Object.keys(rows).sort()).toEqual(tables.filter((name) => !/_words|^excerpts$/.test(name)).sort())
    expect(timeless(await exported(target)) === timeless(path)).toBe(true)
    const messages = (db) => db.selectFrom('messages').selectAll().orderBy('seq').execute()
    expect(await messages(db)).toEqual(await messages(store.db))
    const { bytes } = await db.selectFrom('pieces').select('bytes').where('position', '=', 9).executeTakeFirst()
    expect(BYTES.subarray(9).equals(bytes)).toBe(true)
    expect(await findWords(db, 'messages', termsOf('eleve 認証 number599'), 1000, 10)).toEqual([599])

    const add = (table, row) => db.insertInto(table).values(row).returning('seq').executeTakeFirst()
    expect(await add('messages', message(0))).toEqual({ seq: 601 })
    expect(await add('requests', { id: 'r', data: '' })).toEqual({ seq: 2 })
  })
})

describe.each(ENGINES)('on %s', (engine) => {
  needs(engine)

  test('an export is of one moment, while the hub writes on', async () => {
    const { source, store } = await filled(engine)
    let deletion
    const onProgress = () => (deletion ??= store.write(({ db }) => db.deleteFrom('files').execute()))
    const path = await exported(source, { onProgress })
    await deletion
    expect((await importWorkspace(await databases.create('SQLite'), path)).rows).toMatchObject({ files: 1, pieces: 10 })
    expect(await store.db.selectFrom('pieces').select('position').execute()).toEqual([])
  })

  test('a file that cannot be imported says why and changes nothing, and content is never replaced', async () => {
    const path = await exported((await filled('SQLite')).source)
    const [bytes, text] = [readFileSync(path), textOf(path)]
    const target = await databases.create(engine)
    const started = await databases.open(target)
    await started.db.insertInto('people').values(person('first')).execute()
    await started.close()
    const before = timeless(await exported(target))

    for (const [content, code] of [
      [bytes.subarray(0, bytes.length / 2), 'exportDamaged'],
      [bytes.subarray(0, -1), 'exportDamaged'],
      [bytes.with(-6, ~bytes.at(-6)), 'exportDamaged'],
      [gzipSync(text.slice(0, text.lastIndexOf('\n', text.length - 2) + 1)), 'exportDamaged'],
      [gzipSync(`${text}[]\n`), 'exportDamaged'],
      ['', 'exportDamaged'],
      ['SQLite format 3', 'notAnExport'],
      [gzipSync('{"some":"other archive"}\n'), 'notAnExport'],
      [gzipSync('{"thorp":"export","format":2,"version":"9.0.0"}\n'), 'exportNewer'],
      [gzipSync(text.replace(/"migration":"/, '$&999')), 'exportNewer'],
    ]) {
      const bad = databases.newPath()
      writeFileSync(bad, content)
      expect(await codeOf(importWorkspace(target, bad))).toBe(code)
    }
    expect(await codeOf(importWorkspace(target, databases.newPath()))).toBe('fileFailed')
    expect(timeless(await exported(target))).toBe(before)

    await importWorkspace(target, path)
    expect(await codeOf(importWorkspace(target, path))).toBe('importNotEmpty')
  })

  test('a later release imports an earlier one’s export, and exports its own new table unasked', async () => {
    async function up(db) {
      await db.schema.alterTable('people').renameColumn('name', 'nickname').execute()
      await db.schema
        .createTable('badges')
        .addColumn('id', 'text', (column) => column.primaryKey())
        .execute()
      await db.insertInto('badges').expression(db.selectFrom('people').select('nickname')).execute()
    }
    const known = { ...migrations, '999-later': { up } }
    const path = await exported((await filled(engine)).source, { known })
    const target = await databases.create(engine)
    await importWorkspace(target, path, { known })

    const later = await exportWorkspace(target, databases.newPath(), { version: '2.0.0', known })
    expect(later.rows).toMatchObject({ badges: 1, messages: 600 })
    expect(await codeOf(importWorkspace(await databases.create('SQLite'), later.path))).toBe('exportNewer')
    expect(await codeOf(exported(target))).toBe('newerData')
  })

  test('there is no export of nothing', async () => {
    const [source, path] = [await databases.create(engine), databases.newPath()]
    expect(await codeOf(exportWorkspace(source, path, { version: '' }))).toBe('nothingToExport')
    expect([path, source.file].filter(existsSync)).toEqual([])
  })
})
