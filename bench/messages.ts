import { join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { indexedWords } from '../src/protocol/words.ts'
import { startThorp } from '../test/support/thorp.ts'
import { printRow, sample, timed } from './report.ts'

const SIZES = [10_000, 1_000_000]
const WORDS = 'the retry limit upload test branch élève 認証 review timeout server fails again with after'.split(' ')
/** Calls take about a millisecond, so each sample is this many. */
const CALLS = 20

const textOf = (n) =>
  `${Array.from({ length: 8 }, (_, i) => WORDS[(n * (i + 1) + i) % WORDS.length]).join(' ')} ticket${n % 5000}x`

/** A Thorp with one channel of this many messages, written straight into its database. */
async function withMessages(count) {
  const thorp = await startThorp()
  const { id } = await thorp.api.channels.create({ name: 'bench' })
  await thorp.kill('SIGTERM')
  const db = new DatabaseSync(join(thorp.data, 'private/thorp.db'))
  const addMessage =
    db.prepare(`insert into messages (seq, id, channelId, kind, author, text, progress, createdAt, attachments, replyCount)
    values (?, ?, ?, 'person', 'You', ?, 0, ?, '[]', 0)`)
  const addWords = db.prepare('insert into messages_words (rowid, words) values (cast(? as integer), ?)')
  db.exec('begin')
  for (let n = 1; n <= count; n++) {
    addMessage.run(n, `msg_${n}`, id, textOf(n), n)
    addWords.run(n, indexedWords(textOf(n)))
  }
  db.exec('commit')
  db.close()
  await thorp.start()
  return thorp
}

const CASES = {
  'Open a channel': (api) => api.messages.list({ channel: 'bench' }),
  'Page back': (api) => api.messages.list({ channel: 'bench', before: 5000 }),
  'Search a common word': (api) => api.search.find({ text: 'timeout', kind: 'message' }),
  'Search a Japanese word': (api) => api.search.find({ text: '認証', kind: 'message' }),
  'Search a missing word': (api) => api.search.find({ text: 'absent', kind: 'message' }),
}

/** The same API calls in a very large workspace and in a usual one. */
export async function benchMessages({ samples }) {
  const [usual, large] = [await withMessages(SIZES[0]), await withMessages(SIZES[1])]
  try {
    for (const [name, call] of Object.entries(CASES)) {
      const repeated = ({ api }) =>
        timed(async () => {
          for (let i = 0; i < CALLS; i++) await call(api)
        })
      const ms = await sample({ usual: repeated(usual), large: repeated(large) }, samples)
      printRow(`${name}, ${CALLS} times, 1,000,000 messages`, ms.large, ['10,000 messages', ms.usual], 2)
    }
  } finally {
    await Promise.all([usual.close(), large.close()])
  }
}
