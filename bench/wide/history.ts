// A long history is one real run and copies of it, written straight into the database.
import { join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { prose } from '../../test/support/external-records.ts'

export const CHANNEL = 'bench'

export async function addChannel(thorp, { repo = thorp.makeRepo(), permissions = 'edit', ...settings } = {}) {
  await thorp.api.channels.create({ name: CHANNEL, repo: repo.path, ...settings })
  await thorp.api.agents.add({ channel: CHANNEL, provider: 'claude', permissions })
}

/** A run in which the model plays these steps, once it has ended. */
export async function runWith({ api, models }, steps) {
  const { runs } = await api.messages.post({ channel: CHANNEL, text: `@claude go ${models.script(steps)}` })
  const run = await api.runs.wait({ id: runs[0].id })
  if (run.state !== 'done') throw new Error(`The run failed: ${JSON.stringify(run.problem)}`)
  return run
}

async function editDatabase(thorp, edit) {
  await thorp.kill('SIGTERM')
  const db = new DatabaseSync(join(thorp.data, 'private/thorp.db'))
  db.exec('begin')
  edit(db)
  db.exec('commit')
  db.close()
  await thorp.start()
}

/** Adds tool calls and words to a run's transcript, and ends it with `last`. */
export const addEvents = (thorp, { id: runId, createdAt }, count, last) =>
  editDatabase(thorp, (db) => {
    const insert = db.prepare('insert into entries (runId, type, at, event) values (?, ?, ?, ?)')
    const add = (event) => insert.run(runId, event.type, createdAt, JSON.stringify(event))
    for (let n = 0; n < count / 3; n++) {
      add({ type: 'text', text: prose(n, 200) })
      add({ type: 'tool-started', tool: { id: `t${n}`, name: 'Bash', summary: `cat file${n}` }, input: '{}' })
      add({ type: 'tool-ended', id: `t${n}`, ok: true, output: prose(n, 1000) })
    }
    add({ type: 'text', text: last })
  })

const COPIED = ['messages', 'tasks', 'runs', 'prompts', 'entries', 'spend', 'sessions']
const OWN_IDS = /\b(run|msg|ses|task)_[\da-f]{14}/g
const DAYS = 20

/** Repeats the workspace's one run, with its task, messages, transcript, cost and buddy, evenly over the last weeks. */
export const copyRun = (thorp, count) =>
  editDatabase(thorp, (db) => {
    for (const table of COPIED) {
      const rows = db.prepare(`select * from ${table}`).all()
      const columns = Object.keys(rows[0]).filter((column) => column !== 'seq')
      const insert = db.prepare(`insert into ${table} (${columns}) values (${columns.map(() => '?')})`)
      for (let n = 1; n < count; n++) {
        const age = Math.round((1 - n / count) * DAYS * 86_400_000)
        const copy = (value, column) => {
          if (typeof value === 'string') return value.replace(OWN_IDS, `$&${n}`)
          return value && /^at$|At$/.test(column) ? value - age : value
        }
        for (const row of rows) insert.run(...columns.map((column) => copy(row[column], column)))
      }
    }
  })
