import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { listenLive } from '../../test/support/team.ts'
import { joinLightHost } from '../light-host.ts'
import { untilQuiet } from '../machine.ts'
import { untilIndexed, writeOldSessions } from '../past.ts'
import { addChannel, addEvents, CHANNEL, copyRun, runWith } from './history.ts'

/** For work that cannot be repeated, or takes long. It begins when all is quiet, or else `after` this. */
const once = (work, after = undefined) => Object.assign(work, { once: true, after })

const connect = (thorp) => async () => (await listenLive(thorp.url, thorp.address().token)).socket.close()

/** Loads a page of the app, until it shows this text. */
const open = (thorp, page, path, text) =>
  once(async () => {
    await page.goto((await thorp.api.auth.link({ path })).url)
    await page.getByText(text).first().waitFor()
    await page.goto('about:blank')
  })

async function events({ thorp, page, size }) {
  await addChannel(thorp)
  const run = await runWith(thorp, [{ text: 'Done' }])
  await addEvents(thorp, run, size, 'The last word')
  return {
    async 'Read a run’s transcript'() {
      for (let page = { entries: [], more: true }; page.more; )
        page = await thorp.api.runs.transcript({ id: run.id, after: page.entries.at(-1)?.seq, limit: 1000 })
    },
    'Open a run in the app': open(thorp, page, `/runs/${run.id}`, /^cat file\d+$|The last word/),
  }
}

async function diff({ thorp, size }) {
  await addChannel(thorp)
  const shell = `mkdir made; for i in {1..${size}}; do echo "export const value = $i" > made/file$i.ts; done`
  await thorp.api.agents.update({ channel: CHANNEL, handle: 'claude', permissions: 'run' })
  let run
  return {
    'A run that writes, commits and pushes files': once(
      async () => (run = await runWith(thorp, [{ shell }, { text: 'Done' }])),
    ),
    async 'Read its diff'() {
      const { patch } = await thorp.api.runs.diff({ id: run.id })
      if (!patch.includes('made/file1.ts')) throw new Error('The run wrote no files.')
    },
  }
}

async function past({ thorp, size }) {
  writeOldSessions(thorp.home, { count: size, turns: 1, outputLength: 2000 })
  const { api } = thorp
  return {
    'List old sessions, the first time': once(() => api.sessions.past({})),
    'Index them': once(
      () => untilIndexed(thorp),
      () => {},
    ),
    'List them again': () => api.sessions.past({}),
    'Search them': () => api.sessions.past({ text: 'w1 w2' }),
  }
}

async function channels({ thorp, page, size }) {
  const { api } = thorp
  const repo = thorp.makeRepo().path
  for (let n = 0; n < size; n++) {
    await api.channels.create({ name: `channel-${n}`, repo })
    await api.agents.add({ channel: `channel-${n}`, provider: 'claude', handle: `agent-${n}` })
    await api.messages.post({ channel: `channel-${n}`, text: 'The upload test fails again' })
  }
  return {
    'Connect a client': connect(thorp),
    'Search all channels': () => api.search.find({ text: 'upload', kind: 'message' }),
    'Open a channel in the app': open(thorp, page, '/channels/channel-0', 'The upload test fails again'),
  }
}

async function setup({ thorp, size }) {
  await addChannel(thorp, { setupCommand: `sleep ${size / 1000}` })
  return {
    'A first run, with a slow setup command': once(
      () => runWith(thorp, [{ text: 'Done' }]),
      () => {},
    ),
    'The next, once its spare is ready': once(
      () => runWith(thorp, [{ text: 'Done' }]),
      (dir) => sleep(size + 1000, dir).then(untilQuiet),
    ),
  }
}

async function desk({ thorp, page, size }) {
  const { api } = thorp
  const host = await joinLightHost(thorp, api, { name: 'laptop', sessions: size })
  const subject = { type: 'command', command: 'npm publish' }
  const request = { id: 'asked', kind: 'permission', summary: 'npm publish', subject }
  let waiting
  return {
    'All sessions ask at once': once(() =>
      Promise.all(host.sessions.map((session) => host.play(session, { type: 'request-opened', request }))),
    ),
    'List the desk': async () => (waiting = await api.desk.list()),
    'Answer a request': () => api.desk.answer({ id: waiting.pop().id, answer: { type: 'approve' } }),
    'Open the desk in the app': open(thorp, page, '/desk', 'npm publish'),
    'A host connects with its sessions': once(() => joinLightHost(thorp, api, { name: 'desktop', sessions: size })),
  }
}

async function runs({ thorp, page, size }) {
  const { api } = thorp
  await addChannel(thorp, { room: true })
  await runWith(thorp, [{ text: 'The limit is now five' }])
  await copyRun(thorp, size)
  const file = join(thorp.dir, 'export.gz')
  async function importElsewhere() {
    const { failed, stderr } = await thorp.run(['import', file], { env: { THORP_HOME: join(thorp.dir, 'imported') } })
    if (failed) throw new Error(stderr)
  }
  return {
    'The usage page': () => api.usage.report({}),
    'List all runs': () => api.runs.list({ channel: CHANNEL }),
    'A room’s runs and cost': () =>
      Promise.all([api.runs.list({ channel: CHANNEL, limit: 60 }), api.usage.channel({ channel: CHANNEL })]),
    'List all sessions': () => api.sessions.list({ all: true }),
    'Connect a client': connect(thorp),
    'Open the room in the app': open(thorp, page, `/channels/${CHANNEL}`, 'The limit is now five'),
    'One more run': once(() => runWith(thorp, [{ text: 'Done' }])),
    Export: once(() => thorp.cli('export', file)),
    Import: once(importElsewhere),
  }
}

/** `prepare` gives the work to time, by name. */
export const cases = {
  events: { usual: 1000, unit: 'events', prepare: events },
  diff: { usual: 500, unit: 'files', prepare: diff },
  past: { usual: 1000, unit: 'sessions', prepare: past },
  channels: { usual: 10, unit: 'channels', prepare: channels },
  setup: { usual: 300, unit: 'ms', prepare: setup },
  desk: { usual: 20, unit: 'requests', prepare: desk },
  runs: { usual: 1000, unit: 'runs', prepare: runs },
}
