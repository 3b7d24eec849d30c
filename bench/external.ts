import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { personAt, until } from '../test/support/external-machine.ts'
import { listenLive } from '../test/support/team.ts'
import { startThorp } from '../test/support/thorp.ts'
import { untilQuiet } from './machine.ts'
import { median, printLimit, printRow, sample } from './report.ts'

const TOOL_CALLS = 10

const now = () => performance.timeOrigin + performance.now()

const newestChange = (dir, suffix) =>
  Math.max(
    ...readdirSync(dir, { recursive: true })
      .filter((name) => name.endsWith(suffix))
      .map((name) => statSync(join(dir, name)).mtimeMs),
  )

/** A step that changes the session's state, and the time of the provider's own write that says so. */
const CHANGES = {
  claude: {
    step: { shell: 'touch x' },
    status: 'needs-help',
    signalled: (home) => newestChange(join(home, '.claude/sessions'), '.json'),
  },
  codex: {
    step: { status: 429 },
    status: 'error',
    signalled: (home) => newestChange(join(home, '.codex/sessions'), '.jsonl'),
  },
}

/** Nothing of Thorp's is in a tool call's way, so this differs by noise alone. */
async function benchToolCalls(thorp, tui, provider, samples) {
  async function toolCall() {
    await untilQuiet(thorp.dir)
    const times = []
    const noted = (step) => (request) => times.push(request.at) && step
    const steps = [...Array(TOOL_CALLS).fill(noted({ shell: 'echo hello' })), noted({ text: 'Done' })]
    await tui.say(`go ${thorp.models.script(steps)}`)
    await until(() => times.length === steps.length, tui.screen)
    return median(times.slice(1).map((at, i) => at - times[i]))
  }
  const ms = await sample(
    { without: () => thorp.kill('SIGTERM').then(toolCall), watched: () => thorp.start().then(toolCall) },
    samples,
  )
  printRow(`A tool call of an external session, ${provider}`, ms.watched, ['Thorp stopped', ms.without], 1.15)
}

async function benchChanges(thorp, tui, provider, samples) {
  const { step, status, signalled } = CHANGES[provider]
  const { socket } = await listenLive(thorp.url, thorp.address().token)
  let last
  socket.on('message', (data) => {
    for (const { buddy } of JSON.parse(data).changes ?? []) {
      if (buddy?.provider !== provider) continue
      if (buddy.state.status !== last?.status || buddy.state.activity === 'exited') last = { ...buddy.state, at: now() }
    }
  })

  async function change() {
    await untilQuiet(thorp.dir)
    // The model takes a moment, so that the CLI's own burst of work is over.
    await tui.say(`go ${thorp.models.script([() => sleep(500, step)])}`)
    await until(() => last?.status === 'working')
    await until(() => last.status === status)
    const ms = last.at - signalled(thorp.home)
    if (provider === 'claude') await tui.choose(/Do you want to proceed/, '\x1b')
    return ms
  }

  const ms = await sample({ change }, samples)
  printLimit(`External state change to a client, ${provider}`, ms.change, 'ms', { most: 20 })
  const killedAt = now()
  tui.kill()
  await until(() => last.activity === 'exited')
  printLimit(`External session killed, to a client, ${provider}`, last.at - killedAt, 'ms', { most: 2000 })
  socket.close()
}

/** Sessions that a person started in a terminal, as a client of the hub sees them. */
export async function benchExternal({ providers, samples }) {
  let person
  const thorp = await startThorp({ before: (machine) => (person = personAt(machine)) })
  try {
    for (const provider of providers) {
      const tui = await person[provider]()
      await benchToolCalls(thorp, tui, provider, samples)
      await benchChanges(thorp, tui, provider, samples)
    }
  } finally {
    person.close()
    await thorp.close()
  }
}
