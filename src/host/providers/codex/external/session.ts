import { randomUUID } from 'node:crypto'
import { endProcess } from '../../../os/processes.ts'
import { problemOf } from '../../failures.ts'
import type { FinderContext, Found, Observation } from '../../finder.ts'
import { no, yes } from '../../finder.ts'
import { asObjects, asText } from '../../json.ts'
import { inputOf } from '../client.ts'
import { product } from '../product.ts'
import { asyncReply } from '../requests.ts'
import { withServer } from './connection.ts'
import type { Daemon } from './daemon.ts'
import type { Thread } from './thread.ts'
import { answerIn, questionsOf, type Wait, waitsOf } from './waiting.ts'

/** A session's threads: the one that the person talks to, and its sub-agents. */
export interface Family {
  root: Thread
  children: Thread[]
}

interface Parts {
  id: string
  family: Family
  nameOf(threadId: string): string | undefined
  daemon: Daemon
  context: FinderContext
}

/** Its `family` is replaced as threads come and go. */
export function sessionOf({ id, family: first, nameOf, daemon, context }: Parts) {
  const startedAt = first.root.lock.createdAt
  const family = (): Family => session.family
  const onDaemon = () => daemon.served(family().root.id) !== undefined

  function isBusy(thread: Thread): boolean {
    const served = daemon.served(thread.id)
    return served ? served.status === 'active' : thread.digest().inTurn
  }

  function waits(): Wait[] {
    const { root, children } = family()
    const holding = [root, ...children].flatMap((thread) => {
      const served = daemon.served(thread.id)
      return served ? waitsOf(thread, served, thread === root ? undefined : thread.id) : []
    })
    return [...holding, ...questionsOf(root, onDaemon())]
  }

  function abilities(busy: boolean): Observation['can'] {
    const { holder, origin } = family().root
    if (onDaemon()) {
      const interrupt = busy ? yes() : no({ code: 'externalIdle' })
      // Archiving would unload the thread, but its terminal loads it again as soon as it can be resumed.
      return { message: yes(), answer: yes(), interrupt, stop: no({ code: 'externalOnDaemon' }) }
    }
    const queues = holder.role !== 'exec' && origin() !== undefined
    return {
      message: queues ? yes({ code: 'externalQueuedMessage' }) : no({ code: 'externalNoInbox' }),
      answer: no(answerIn),
      interrupt: no({ code: 'externalInterruptThere', params: { name: product.name } }),
      stop: holder.role === 'server' ? no({ code: 'externalShared' }) : yes(),
    }
  }

  function problemNow() {
    const { root } = family()
    const [served, { problem }] = [daemon.served(root.id), root.digest()]
    if (!served) return problem
    return served.status === 'systemError' ? (problem ?? problemOf(product, 'turnFailed')) : null
  }

  function observe(): Observation {
    const { root, children } = family()
    const [served, digest] = [daemon.served(root.id), root.digest()]
    const busy = [root, ...children].filter(isBusy)
    const tools = busy.flatMap((thread) =>
      [...thread.digest().open.values()].map(({ tool }) =>
        thread === root ? tool : { ...tool, subagentId: thread.id },
      ),
    )
    // Off the daemon, a call that waits for approval looks just like one that runs.
    const unclear = served ? !['active', 'idle', 'systemError'].includes(served.status) : tools.length > 0
    // Before its first line, `codex exec` is not waiting for a task.
    const starting = root.holder.role === 'exec' && digest.at === 0
    return {
      providerSessionId: root.id,
      cwd: served?.cwd ?? root.origin()?.cwd ?? root.holder.cwd,
      startedAt,
      task: nameOf(root.id) || digest.prompt,
      lastWords: digest.lastWords,
      model: digest.model,
      hasHistory: root.origin() !== undefined,
      source: served ? 'daemon' : 'transcript',
      activity: unclear || starting ? 'unclear' : busy.length > 0 ? 'working' : 'idle',
      midTurn: busy.length > 0,
      since: digest.at || root.lock.createdAt,
      problem: problemNow(),
      tools,
      requests: waits().map(({ request }) => request),
      subagents: children.filter(isBusy).map(({ id, origin }) => ({ id, description: origin()?.label ?? '' })),
      delivered: digest.delivered,
      can: abilities(busy.length > 0),
    }
  }

  async function send(clientUserMessageId: string, text: string) {
    const params = { threadId: family().root.id, input: inputOf(text), clientUserMessageId }
    if (onDaemon()) await daemon.call('turn/start', params)
    else await withServer(await context.cli('codex'), (call) => call('thread/queue/add', params))
  }

  const session: Found & { family: Family } = {
    id,
    family: first,
    provider: 'codex',
    observe,
    send,

    // A queued message would otherwise run whenever the thread is next resumed.
    withdraw: async (messageIds) =>
      withServer(await context.cli('codex'), async (call) => {
        const threadId = family().root.id
        for (const { id, clientUserMessageId } of asObjects((await call('thread/queue/list', { threadId })).data)) {
          if (!messageIds.includes(asText(clientUserMessageId))) continue
          await call('thread/queue/delete', { threadId, queuedSubmissionId: asText(id) })
        }
      }),

    async answer(requestId, answer) {
      const { request, ask } = waits().find((wait) => wait.request.id === requestId) ?? {}
      if (ask) await daemon.awaited((client, then) => client.answer(ask, answer, then))
      else if (request?.kind === 'question') await send(randomUUID(), asyncReply(request.questions, answer))
    },

    async interrupt() {
      const { root, children } = family()
      for (const { id: threadId } of [root, ...children].filter(isBusy)) {
        const [turn] = asObjects((await daemon.call('thread/turns/list', { threadId, limit: 1 })).data)
        if (turn?.status === 'inProgress') await daemon.call('turn/interrupt', { threadId, turnId: asText(turn.id) })
        await daemon.awaited((client, then) => client.endCommands(threadId, then))
      }
    },

    stop: () => endProcess(family().root.holder),
  }
  return session
}
