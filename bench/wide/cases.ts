import { join } from 'node:path'
import { listenLive } from '../../test/support/team.ts'
import { joinLightHost } from '../light-host.ts'
import { untilIndexed, writeOldSessions } from '../past.ts'
import { addChannel, addEvents, CHANNEL, copyRun, runWith } from './history.ts'
import { once, open } from './steps.ts'
import { diff, resume, takeover, tasks } from './tasks.ts'

const connect = (thorp) => async () => (await listenLive(thorp.url, thorp.address().token)).socket.close()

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
  tasks: { usual: 500, unit: 'tasks', prepare: tasks },
  resume: { usual: 20, unit: 'tool calls', prepare: resume },
  takeover: { usual: 2000, unit: 'files', prepare: takeover },
  past: { usual: 1000, unit: 'sessions', prepare: past },
  channels: { usual: 10, unit: 'channels', prepare: channels },
  desk: { usual: 20, unit: 'requests', prepare: desk },
  runs: { usual: 1000, unit: 'runs', prepare: runs },
}
