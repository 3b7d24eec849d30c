import { unescape as percentDecode } from 'node:querystring'
import type { HubCalls } from '../../protocol/link.ts'
import type { SessionEvent } from '../../protocol/session-events.ts'
import type { Env } from '../environment/child-env.ts'

const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD|_PAT)$/
/** A shorter value may well be an ordinary word. */
const SHORTEST_SECRET = 12
const IN_ADDRESS = /(:\/\/[^\s/:@]*:)[^\s/@]+@|(:\/\/)\w{40,}@/g

function secretsIn(name: string, value: string): string[] {
  const password = URL.canParse(value) ? new URL(value).password : ''
  if (password) return [password, percentDecode(password)]
  // A path only says where a secret is kept.
  return SECRET_NAME.test(name) && !/^[/~]/.test(value) ? [value] : []
}

/** Returns a function that copies a JSON value, with each of the environment's secrets as its variable's name. */
export function secretHider(env: Env): <Value>(value: Value) => Value {
  const secrets = Object.entries(env)
    .flatMap(([name, value = '']) => secretsIn(name, value.trim()).map((secret) => ({ name, secret })))
    .filter(({ secret }) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.secret.length - a.secret.length)
  const hide = (_key: string, value: unknown) =>
    typeof value === 'string'
      ? secrets.reduce((text, { name, secret }) => text.replaceAll(secret, `[${name}]`), value)
      : value
  return (value) => (secrets.length > 0 ? JSON.parse(JSON.stringify(value, hide)) : value)
}

/** Such as that of `git remote -v`. What the agent writes is left alone: it may be an example, or need approval. */
const withoutPasswords = (event: SessionEvent): SessionEvent =>
  event.type === 'tool-ended' ? { ...event, output: event.output?.replace(IN_ADDRESS, '$1$2…@') } : event

/** A command can print a key, and the hub keeps what it is told, shows it to others and exports it. */
export function withoutSecrets(hub: HubCalls, env: Env): HubCalls {
  const hide = secretHider(env)
  return {
    ...hub,
    report: ({ sessionId, batch }) =>
      hub.report({ sessionId, batch: { ...batch, events: hide(batch.events).map(withoutPasswords) } }),
    observe: (call) => hub.observe(hide(call)),
    callTool: (call) => hub.callTool(hide(call)),
  }
}
