import type { Answer } from '../../../protocol/session-events.ts'
import { asObject } from '../json.ts'
import type { Wire } from '../provider.ts'
import type { Client, Then } from './client.ts'
import { hostNews, hostRequest } from './edges.ts'
import type { Calls } from './generated.ts'
import { profilesFrom } from './plan-mode.ts'
import { PROFILE } from './product.ts'

type Thread = Calls['thread/start']

function withHosts(thread: Thread, hosts: string[]): Thread {
  const profile = asObject(asObject(thread.config?.permissions)[PROFILE])
  const network = asObject(profile.network)
  const domains = { ...asObject(network.domains), ...Object.fromEntries(hosts.map((host) => [host, 'allow'])) }
  const permissions = profilesFrom({ ...profile, network: { ...network, domains } })
  return { ...thread, config: { ...thread.config, permissions } as Thread['config'] }
}

/**
 * Codex ends a command that connects to an unlisted host, without asking. So Thorp pauses the turn and asks. A thread's
 * hosts are fixed when it is loaded, so after an approval it is loaded again.
 */
export function followBlockedHosts(wire: Wire, client: Client) {
  /** By request id. */
  const open = new Map<string, string>()
  const answers = new Map<string, Answer>()
  const allowed: string[] = []

  function close(id: string) {
    if (open.delete(id)) wire.emit({ type: 'request-closed', id })
  }

  function reload(threadId: string, thread: Thread, then: Then) {
    client.call('thread/unsubscribe', { threadId }, () => client.resume(threadId, withHosts(thread, allowed), then))
  }

  return {
    isPaused: () => open.size + answers.size > 0,

    ask(id: string, host: string) {
      if (answers.has(host) || [...open.values()].includes(host)) return
      open.set(id, host)
      wire.emit({ type: 'request-opened', request: hostRequest(id, host) })
    },

    /** Says whether the request was one of these. */
    answer(id: string, answer: Answer): boolean {
      const host = open.get(id)
      if (host) answers.set(host, answer)
      close(id)
      return host !== undefined
    },

    /** For a thread at rest. If all has been answered, `then` gets what the model is to be told. */
    goOn(threadId: string, thread: Thread, then: (news: string, error: string) => void) {
      if (open.size > 0 || answers.size === 0) return
      const news = hostNews(answers)
      const added = [...answers].filter(([, { type }]) => type === 'approve').map(([host]) => host)
      allowed.push(...added)
      answers.clear()
      if (added.length === 0) then(news, '')
      else reload(threadId, thread, (_, error) => then(news, error))
    },

    drop() {
      for (const id of open.keys()) close(id)
      answers.clear()
    },
  }
}
