import { randomUUID } from 'node:crypto'
import { rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { prose, writeTranscript } from '../test/support/external-records.ts'
import { peakOf } from './machine.ts'
import { startProbed } from './probe.ts'
import { printLimit, printRow, sample, timed } from './report.ts'

const SESSIONS = 1000
const NAME = '1,000 old sessions (500 MB)'

/** Each turn is 20 kB, of which a twentieth is prompt and reply. */
export function writeOldSessions(home, { count, turns, outputLength = 19_000 }) {
  const output = prose(0, outputLength)
  for (let i = 0; i < count; i++) {
    const said = Array.from({ length: turns }, (_, turn) => [
      ['prompt', prose(i * 100 + turn, 200)],
      ['call', 'cat file'],
      ['output', output],
      ['text', prose(i * 100 + turn + 50, 800)],
    ])
    const place = { cwd: `/work/project${i % 30}`, age: i * 600, head: { sessionId: randomUUID() } }
    writeTranscript(home, i % 2 ? 'claude' : 'codex', said.flat(), place)
  }
}

export async function untilIndexed({ api }) {
  for (; ; await sleep(500)) {
    const { index } = await api.sessions.past({ limit: 1 })
    if (index.done >= index.total) return
  }
}

/** From the very first launch until a client has every past session, and then until all can be searched. */
export async function benchPast({ samples, peer }) {
  const thorp = await startProbed()
  try {
    await thorp.kill('SIGTERM')
    writeOldSessions(thorp.home, { count: SESSIONS, turns: 25 })
    const launchAndList = timed(async () => {
      await thorp.start()
      const { sessions } = await thorp.api.sessions.past({ limit: SESSIONS })
      if (sessions.length !== SESSIONS) throw new Error(`Only ${sessions.length} sessions were listed.`)
    })
    async function listed() {
      await thorp.kill('SIGTERM')
      rmSync(thorp.data, { recursive: true })
      return launchAndList()
    }
    const rival = peer && (await peer.listsPast(thorp, SESSIONS))
    const ms = await sample({ listed }, samples)
    const { held } = await thorp.watch(() => untilIndexed(thorp))
    const name = `${NAME} listed, from the first launch`
    if (rival) printRow(name, ms.listed, ['CloudCLI', rival.ms], 1 / 8)
    else printLimit(name, ms.listed, 'ms')
    printLimit(`${NAME}, peak memory with indexing`, peakOf(thorp.address().pid), 'MB', {
      most: 150,
      peer: rival?.peak,
    })
    printLimit(`${NAME}, longest hold of the event loop while indexing`, held, 'ms', { most: 50 })
  } finally {
    await thorp.close()
  }
}
