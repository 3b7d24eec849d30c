import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Api } from '../protocol/client.ts'
import { errorOf } from '../protocol/problem.ts'
import { projectsIn } from './machine.ts'
import { HANDLE, type Place, places } from './places.ts'
import { spaces } from './villagers.ts'

const POLL_MS = 25

/** Plays the person's part in one run: approves what it asks until it ends or, if it `waits`, until it asks. */
export async function attend(api: Api, id: string, waits = false): Promise<void> {
  for (; ; await sleep(POLL_MS)) {
    const { step, problem } = await api.runs.get({ id })
    if (problem) throw errorOf(problem)
    if (step === 'ended') return
    const request = (await api.desk.list()).find(({ runId, answerable }) => runId === id && answerable)
    if (request && waits) return
    if (request) await api.desk.answer({ id: request.id, answer: { type: 'approve' } })
  }
}

async function seedPlace(api: Api, root: string, { name: channel, topic, mentions }: Place) {
  await api.channels.create({ name: channel, topic, repo: join(projectsIn(root), channel) })
  await api.agents.add({ channel, provider: 'acp', handle: HANDLE })
  for (const { text, waits } of mentions) {
    const { runs } = await api.messages.post({ channel, text: `@${HANDLE} ${text}` })
    for (const { id } of runs) await attend(api, id, waits)
  }
  // The channel then opens at its end, where a request waits.
  for (const { seq } of (await api.messages.list({ channel, limit: 1 })).messages)
    await api.channels.markRead({ channel, seq })
}

/** Gives a new demo its channels, their first exchanges and its spaces, through the same API as any client. */
export async function seed(api: Api, root: string): Promise<void> {
  await Promise.all(places.map((place) => seedPlace(api, root, place)))
  for (const [space, projects] of Object.entries(spaces)) {
    await api.spaces.create({ name: space })
    for (const id of projects) await api.projects.update({ id, space })
  }
}
