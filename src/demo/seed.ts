import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Api } from '../protocol/client.ts'
import type { Run } from '../protocol/model.ts'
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

/** Sees a task through until it is at rest, with the runs that a failed check brings. */
async function attendTask(api: Api, id: string): Promise<void> {
  for (;;) {
    const run = (await api.tasks.conversation({ id })).runs.find(({ step }) => step !== 'ended')
    if (!run) return
    await attend(api, run.id)
  }
}

async function play(api: Api, { id, taskId }: Run, { waits, review }: Place['mentions'][number]): Promise<void> {
  if (waits) return attend(api, id, true)
  await attendTask(api, taskId)
  if (!review) return
  await api.pulls.comment({ id: taskId, comments: [review] })
  await attendTask(api, taskId)
}

async function seedPlace(api: Api, root: string, { name: channel, topic, checkCommand, mentions }: Place) {
  await api.channels.create({ name: channel, topic, checkCommand, repo: join(projectsIn(root), channel) })
  await api.agents.add({ channel, provider: 'acp', handle: HANDLE })
  // What waits is asked last, so that it ends the channel.
  for (const waits of [false, true]) {
    const begun: Parameters<typeof play>[] = []
    for (const mention of mentions.filter((mention) => Boolean(mention.waits) === waits)) {
      const { runs } = await api.messages.post({ channel, text: `@${HANDLE} ${mention.text}` })
      for (const run of runs) begun.push([api, run, mention])
    }
    await Promise.all(begun.map((scene) => play(...scene)))
  }
  await api.tasks.collisions()
  // The channel then opens at its end, where a request waits.
  for (const { seq, threadId } of (await api.messages.list({ channel, flat: true })).messages)
    await api.channels.markRead({ channel, thread: threadId ?? undefined, seq })
}

/** Gives a new demo its channels, their first exchanges and its spaces, through the same API as any client. */
export async function seed(api: Api, root: string): Promise<void> {
  await Promise.all(places.map((place) => seedPlace(api, root, place)))
  for (const [space, projects] of Object.entries(spaces)) {
    await api.spaces.create({ name: space })
    for (const id of projects) await api.projects.update({ id, space })
  }
}
