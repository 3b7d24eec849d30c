import { randomUUID } from 'node:crypto'
import { ProblemError } from '../../protocol/problem.ts'
import {
  buddyFor,
  findViewable,
  interruptOrStop,
  pastFor,
  resume,
  startTerminal,
  viewableBuddy,
} from '../actions/sessions.ts'
import { dismiss, resend } from '../actions/undelivered.ts'
import {
  createSpace,
  deleteSpace,
  getProject,
  getSpace,
  listProjects,
  listSpaces,
  saveProject,
  saveSpace,
} from '../records/projects.ts'
import { changeSession, toBuddy } from '../records/sessions.ts'
import { readTranscript } from '../records/transcripts.ts'
import { newId } from '../store/store.ts'
import { removeProject, setHidden } from '../village/hiding.ts'
import { buddiesFor, seenBy, share } from '../village/sharing.ts'
import { api } from './api.ts'

export const sessions = {
  list: api.sessions.list.handler(async ({ input: { all }, context: { hub, me } }) => {
    return (await buddiesFor(hub.store.db, me, hub.clock.now(), all)).filter(({ hidden }) => all || !hidden)
  }),

  get: api.sessions.get.handler(async ({ input, context: { hub, me } }) =>
    seenBy(me, toBuddy(await viewableBuddy(hub.store.db, me, input.id))),
  ),

  create: api.sessions.create.handler(({ input: { folder, prompt, host, ...order }, context: { hub, me } }) =>
    startTerminal(hub, me, hub.hosts.of(me, host).id, {
      ...order,
      id: newId('ses'),
      cwd: folder,
      prompt: prompt || undefined,
    }),
  ),

  send: api.sessions.send.handler(async ({ input: { text, key = randomUUID(), ...input }, context: { hub, me } }) => {
    const { id, hostId } = await buddyFor(hub.store.db, me, input.id, 'message')
    if (!text) throw new ProblemError('emptyMessage')
    return { delivery: await hub.hosts.commands(hostId).send({ sessionId: id, key, text }) }
  }),

  resend: api.sessions.resend.handler(({ input, context: { hub, me } }) => resend(hub, me, input.id, input.message)),
  dismiss: api.sessions.dismiss.handler(({ input, context: { hub, me } }) => dismiss(hub, me, input.id, input.message)),

  interrupt: api.sessions.interrupt.handler(({ input, context: { hub, me } }) =>
    interruptOrStop(hub, me, input.id, 'interrupt'),
  ),
  stop: api.sessions.stop.handler(({ input, context: { hub, me } }) => interruptOrStop(hub, me, input.id, 'stop')),
  resume: api.sessions.resume.handler(({ input: { id, ...how }, context: { hub, me } }) => resume(hub, me, id, how)),

  hide: api.sessions.hide.handler(({ input: { id, hidden }, context: { hub, me } }) =>
    hub.store.write(async (tx) => setHidden(tx, await buddyFor(tx.db, me, id), hidden)),
  ),

  share: api.sessions.share.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => share(tx, await buddyFor(tx.db, me, input.id), input.people)),
  ),

  markSeen: api.sessions.markSeen.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      for (const id of input.ids)
        await changeSession(tx, (await buddyFor(tx.db, me, id)).id, () => ({ activity: null }))
      return null
    }),
  ),

  history: api.sessions.history.handler(async ({ input: { id, ...range }, context: { hub, me } }) => {
    const buddy = await findViewable(hub.store.db, me, id)
    if (buddy?.run) return readTranscript(hub.store.db, buddy.run.id, { ...range, withOutput: true })
    const { hostId, provider, providerSessionId } = buddy ? { ...buddy, ...buddy.state } : await pastFor(hub, me, id)
    if (!providerSessionId) return { entries: [], more: false }
    return hub.hosts.commands(hostId).history({ provider, providerSessionId, ...range })
  }),

  changes: api.sessions.changes.handler(async ({ input, context: { hub, me } }) => {
    const { hostId, run, cwd } = await viewableBuddy(hub.store.db, me, input.id)
    const host = hub.hosts.commands(hostId)
    return run ? host.diff({ runId: run.id }) : host.changes({ cwd })
  }),

  past: api.sessions.past.handler(({ input: { host, ...query }, context: { hub, me } }) =>
    hub.hosts.commands(hub.hosts.of(me, host).id).listPast(query),
  ),
}

export const projects = {
  list: api.projects.list.handler(({ context: { hub, me } }) => listProjects(hub.store.db, me.id)),

  update: api.projects.update.handler(({ input: { id, name, space }, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      const project = await getProject(tx.db, me.id, id)
      const spaceId = space === undefined ? project.spaceId : space && (await getSpace(tx.db, me.id, space)).id
      return saveProject(tx, { ...project, name: name ?? project.name, spaceId })
    }),
  ),

  remove: api.projects.remove.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      await removeProject(tx, await getProject(tx.db, me.id, input.id))
      return null
    }),
  ),
}

export const spaces = {
  list: api.spaces.list.handler(({ context: { hub, me } }) => listSpaces(hub.store.db, me.id)),

  create: api.spaces.create.handler(({ input, context: { hub, me } }) =>
    hub.store.write((tx) => createSpace(tx, me.id, input.name)),
  ),

  update: api.spaces.update.handler(({ input: { id, ...change }, context: { hub, me } }) =>
    hub.store.write(async (tx) => saveSpace(tx, { ...(await getSpace(tx.db, me.id, id)), ...change })),
  ),

  delete: api.spaces.delete.handler(({ input, context: { hub, me } }) =>
    hub.store.write(async (tx) => {
      await deleteSpace(tx, await getSpace(tx.db, me.id, input.id))
      return null
    }),
  ),
}
