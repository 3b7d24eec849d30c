import { existsSync } from 'node:fs'
import type { ProcessId } from '../../../../protocol/keeper.ts'
import { ProblemError } from '../../../../protocol/problem.ts'
import { probe } from '../../../environment/probe.ts'
import { endProcess } from '../../../os/processes.ts'
import { coalesced } from '../../../timing/coalesced.ts'
import { type FinderContext, type Found, idOf, no, type Observation, yes } from '../../finder.ts'
import { emptyDigest } from '../../transcripts/digest.ts'
import { type Follower, followTranscript } from '../../transcripts/follow.ts'
import { isUuid } from '../../transcripts/records.ts'
import { product } from '../product.ts'
import { writeToInbox } from './inbox.ts'
import { expectedPath, records } from './records.ts'
import type { RegistryEntry } from './registry.ts'
import { followSubagents } from './subagents.ts'
import { answerPlace, requestOf } from './waiting.ts'

const ACTIVITIES = new Map<string, Observation['activity']>([
  ['busy', 'working'],
  ['waiting', 'working'],
  ['idle', 'idle'],
  // The turn is over, and a command that it started runs on in the background.
  ['shell', 'idle'],
])

const params = { name: product.name }

/** One Claude Code process, through all the conversations that it has. */
export function openSession(first: RegistryEntry, process: ProcessId, context: FinderContext) {
  let entry = first
  let transcript: Follower | undefined
  let subagents: ReturnType<typeof followSubagents> | undefined
  /** The conversation whose files are followed. */
  let followedId = ''
  let phase: 'opening' | 'open' | 'closed' = 'opening'
  let lastSent = ''

  const changed = () => phase === 'open' && context.changed(found)

  function closeFiles() {
    transcript?.close()
    subagents?.close()
  }

  /** A transcript is not always where the folder's name says: after a resume elsewhere, or with a very long path. */
  const relocate = coalesced(async () => {
    const { sessionId, cwd, startedAt } = entry
    if (!isUuid(sessionId) || (followedId === sessionId && existsSync(transcript?.path ?? ''))) return
    const expected = expectedPath(context.env, cwd, sessionId)
    const path = existsSync(expected) ? expected : ((await records.find(context.env, sessionId)) ?? expected)
    if (phase === 'closed' || path === transcript?.path) return
    closeFiles()
    transcript = followTranscript({ records, path, cwd, since: startedAt }, changed)
    subagents = followSubagents(path, cwd, startedAt, changed)
    followedId = sessionId
    await Promise.all([transcript.catchUp(), subagents.catchUp()])
  })

  function observe(): Observation {
    const own = followedId === entry.sessionId ? transcript : undefined
    const digest = own?.digest() ?? emptyDigest()
    const activity = (entry.procStart && ACTIVITIES.get(entry.status)) || 'unclear'
    const working = activity === 'working' && phase !== 'closed'
    const children = working ? (subagents?.live() ?? []) : []
    const agents = [{ id: '', digest }, ...children.map(({ id, transcript }) => ({ id, digest: transcript.digest() }))]
    const problem = working ? null : digest.problem
    return {
      providerSessionId: entry.sessionId,
      cwd: entry.cwd,
      startedAt: entry.startedAt,
      task: digest.title || digest.prompt,
      lastWords: digest.lastWords,
      model: digest.model,
      hasHistory: own?.exists() ?? false,
      source: problem ? 'transcript' : 'registry',
      activity,
      midTurn: activity === 'working',
      since: entry.statusUpdatedAt,
      problem,
      tools: (working ? agents : []).flatMap(({ id, digest }) =>
        [...digest.open.values()].map(({ tool }) => (id ? { ...tool, subagentId: id } : tool)),
      ),
      requests: working && entry.status === 'waiting' ? [requestOf(entry, agents)] : [],
      subagents: children.map(({ id, description }) => ({ id, description })),
      delivered: digest.delivered,
      can: {
        message: entry.messagingSocketPath ? yes({ code: 'externalPeerMessage' }) : no({ code: 'externalNoInbox' }),
        answer: no(answerPlace(entry)),
        interrupt: no({ code: 'externalInterruptThere', params }),
        stop: entry.procStart ? yes() : no({ code: 'externalUnverified' }),
      },
    }
  }

  const found: Found = {
    id: idOf('ext', 'claude', first.pid, first.startedAt),
    provider: 'claude',
    observe,

    send(messageId, text) {
      // Claude Code silently drops a text that is the same as the one before.
      lastSent = text === lastSent ? `${text} ` : text
      return writeToInbox(entry, messageId, lastSent)
    },

    async stop() {
      if (!/^\w+$/.test(entry.jobId)) return endProcess(process)
      // Its supervisor would start a background session again after a signal.
      const { path, env } = await context.cli('claude')
      const { ok, stderr } = await probe(path, ['stop', entry.jobId], env)
      if (!ok) throw new ProblemError('externalRefused', params, stderr)
    },
  }

  function close() {
    phase = 'closed'
    closeFiles()
  }

  const ready = relocate().then(() => {
    if (phase === 'opening') phase = 'open'
    changed()
  })

  return {
    process,
    ready,
    close,

    update(next: RegistryEntry) {
      entry = next
      changed()
      void relocate()
    },

    async end(abruptly: boolean) {
      await ready
      await relocate()
      await transcript?.catchUp()
      close()
      context.ended(found, abruptly)
    },
  }
}
