import { setImmediate } from 'node:timers/promises'
import fc from 'fast-check'
import { sql } from 'kysely'
import { describe, expect, test } from 'vitest'
import { ENGINES, needs, person, useDatabases } from '../../../test/support/databases.ts'

const databases = useDatabases()

describe.each(ENGINES)('on %s', (engine) => {
  needs(engine)
  const open = async (options) => databases.open(await databases.create(engine), options)
  const add = (db, ...rows) => db.insertInto('people').values(rows).execute()
  const ids = async (query) => (await query.select('id').execute()).map(({ id }) => id)

  test('transactions and reads take turns, in the order asked', async () => {
    const store = await open()
    const steps = []
    const writes = ['a', 'b', 'c'].map((id) =>
      store.write(async ({ db }) => {
        steps.push(id)
        await setImmediate()
        await add(db, person(id))
        steps.push(id)
      }),
    )
    await setImmediate()
    expect(await ids(store.db.selectFrom('people').orderBy('id'))).toEqual(['a', 'b', 'c'])
    await Promise.all(writes)
    expect(steps.join('')).toBe('aabbcc')
  })

  test('a failed statement undoes its transaction, tells nobody, and spares the next', async () => {
    const told = []
    const store = await open({ onCommit: (changes) => told.push(...changes) })
    const write = (...rows) =>
      store.write(async ({ db, emit }) => {
        emit(rows[0].id)
        for (const row of rows) await add(db, row)
      })
    const results = await Promise.allSettled([write(person('a'), person('a')), write(person('b'))])
    expect(results).toMatchObject([{ status: 'rejected' }, { status: 'fulfilled' }])
    expect(await ids(store.db.selectFrom('people'))).toEqual(['b'])
    expect(told).toEqual(['b'])
  })

  test('numbers come back as numbers, divide as integers, and compare with any number', async () => {
    const { db } = await open()
    await add(db, person('a', { createdAt: 1798865507123.25 }), person('b', { createdAt: 2 ** 53 - 1 }))
    const times = await db.selectFrom('people').select('createdAt').orderBy('id').execute()
    expect(times).toEqual([{ createdAt: expect.closeTo(1798865507123, 0) }, { createdAt: 2 ** 53 - 1 }])
    const half = db.selectFrom('people').select(sql`"createdAt" / 2`.as('half'))
    expect(await half.where('id', '=', 'b').execute()).toEqual([{ half: 2 ** 52 - 1 }])
    const buddy = db
      .insertInto('sessions')
      .values({ id: 'b', ownerId: 'a', hostId: 'h', name: 'Fig', shared: 0, data: '', endedAt: 1798865507123.4568 })
    expect(await buddy.returning('endedAt').execute()).toEqual([{ endedAt: 1798865507123.4568 }])
    const row = await db.insertInto('requests').values({ id: 'r', data: '' }).returning('seq').executeTakeFirst()
    expect(row).toEqual({ seq: 1 })
    for (const bound of [1.5, Number.MAX_SAFE_INTEGER, 1e30, Infinity])
      expect(await ids(db.selectFrom('requests').where('seq', '<', bound))).toEqual(['r'])
    const totals = db.selectFrom('requests').select(({ fn }) => [fn.countAll().as('count'), fn.sum('seq').as('sum')])
    expect(await totals.execute()).toEqual([{ count: 1, sum: 1 }])
  })

  test('empty lists and nulls can be asked about', async () => {
    const { db } = await open()
    await add(db, person('a'), person('b', { revokedAt: 5 }))
    const where = (...condition) =>
      ids(
        db
          .selectFrom('people')
          .where(...condition)
          .orderBy('id'),
      )
    expect(await where('id', 'in', [])).toEqual([])
    expect(await where('id', 'not in', [])).toEqual(['a', 'b'])
    expect(await where('revokedAt', 'is', null)).toEqual(['a'])
    expect(await where('revokedAt', 'is not', null)).toEqual(['b'])
    expect(await where('revokedAt', 'is distinct from', 5)).toEqual(['a'])
  })

  test('any text is kept, is found by itself, and sorts by its bytes', async () => {
    const { db } = await open()
    const unit = fc.constantFrom(...'\0\x01\x02aBé_ \\\'"認😀\uffff')
    const texts = [...new Set(fc.sample(fc.string({ unit, maxLength: 6 }), { seed: 1, numRuns: 150 }))]
    await add(db, ...texts.map((text) => person(text)))
    const sorted = texts.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    expect(await ids(db.selectFrom('people').orderBy('name'))).toEqual(sorted)
    for (const text of texts) expect(await ids(db.selectFrom('people').where('name', '=', text))).toEqual([text])
  })

  test('half a character becomes the replacement character, and the text around it stays', async () => {
    const { db } = await open()
    await add(db, person('a\ud83db'))
    expect(await ids(db.selectFrom('people').where('id', '=', 'a\ud83db'))).toEqual(['a\ufffdb'])
  })

  test('after a restart the rows are there, the temporary ones are not, and no number is given twice', async () => {
    const source = await databases.create(engine)
    const request = (db) => db.insertInto('requests').values({ id: 'r', data: '' }).returning('seq').execute()
    const first = await databases.open(source)
    await first.write(async ({ db }) => {
      for (const table of ['excerpts', 'remoteExcerpts'])
        await db.insertInto(table).values({ id: 'q', data: '' }).execute()
      await request(db)
      await db.deleteFrom('requests').execute()
    })
    expect(await ids(first.db.selectFrom('remoteExcerpts'))).toEqual(['q'])
    await first.close()

    const { db } = await databases.open(source)
    expect([await ids(db.selectFrom('excerpts')), await ids(db.selectFrom('remoteExcerpts'))]).toEqual([['q'], []])
    expect(await request(db)).toEqual([{ seq: 2 }])
  })

  test('data of a newer Thorp is refused', async () => {
    const source = await databases.create(engine)
    const store = await databases.open(source)
    await store.db.insertInto('kysely_migration').values({ name: '999', timestamp: '2999-01-01' }).execute()
    await store.close()
    await expect(databases.open(source)).rejects.toMatchObject({ problem: { code: 'newerData' } })
  })
})
