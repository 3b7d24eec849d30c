import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Settings } from '../hub/core/hub.ts'
import type { Reach } from '../hub/http/server.ts'
import { ProblemError } from '../protocol/problem.ts'
import { normalName } from '../protocol/text.ts'
import { decodeText } from '../system/text.ts'

type Env = NodeJS.ProcessEnv

function whole(env: Env, name: string, fallback: number, min: number, max: number): number {
  const value = env[name]?.trim()
  if (!value) return fallback
  if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value)
  throw new ProblemError('badSetting', { name, value, min, max })
}

function isOn(env: Env, name: string, fallback: boolean): boolean {
  const value = normalName(env[name] ?? '')
  if (!value) return fallback
  if (['on', 'true', '1', 'off', 'false', '0'].includes(value)) return ['on', 'true', '1'].includes(value)
  throw new ProblemError('badSwitch', { name, value })
}

const PATHS = /^(THORP_TLS_(CERT|KEY)|CLAUDE_CONFIG_DIR|CODEX_HOME|GOOGLE_APPLICATION_CREDENTIALS)$/

/** For a Thorp that will run in another folder than this one. */
export const withAbsolutePaths = (env: Env): Env =>
  Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value && PATHS.test(name) ? resolve(value) : value]),
  )

const readPem = (file = '') => Buffer.from(decodeText(readFileSync(file), file))

async function tlsOf({ THORP_TLS_CERT: certFile, THORP_TLS_KEY: keyFile }: Env) {
  if (!certFile && !keyFile) return undefined
  try {
    const tls = { cert: readPem(certFile), key: readPem(keyFile) }
    ;(await import('node:tls')).createSecureContext(tls)
    return tls
  } catch (error) {
    throw new ProblemError('badCertificate', undefined, (error as Error).message)
  }
}

/** Nothing beyond loopback is served unless the operator has said how it is protected. */
export async function reachOf(env: Env): Promise<Reach | undefined> {
  const [given, value] = [env.THORP_PUBLIC_URL?.trim(), env.THORP_LISTEN?.trim()]
  const tls = await tlsOf(env)
  if (!given && !value && !tls) return undefined
  if (!given || (value && !tls && !isOn(env, 'THORP_BEHIND_PROXY', false))) throw new ProblemError('listenUnprotected')
  const url = URL.canParse(given) ? new URL(given) : undefined
  if (url?.protocol !== 'https:' || url.href !== `${url.origin}/`) throw new ProblemError('badPublicUrl')
  if (!value && !tls) return { publicUrl: url.origin }
  const [, address, port] = /^\[?(.+?)\]?:(\d{1,5})$/.exec(value ?? '') ?? []
  if (!address || Number(port) > 65_535) throw new ProblemError('badListen', { value: value ?? '' })
  return { publicUrl: url.origin, listen: { address, port: Number(port), tls } }
}

/** What the environment sets for a running Thorp. */
export const settingsOf = (env: Env): Settings & { port: number; localHost: boolean } => ({
  port: whole(env, 'THORP_PORT', 4870, 0, 65_535),
  localHost: isOn(env, 'THORP_LOCAL_HOST', true),
  maxRuns: whole(env, 'THORP_MAX_RUNS', 10, 1, 1000),
  maxResidents: whole(env, 'THORP_MAX_RESIDENTS', 4, 1, 1000),
  residentIdleMinutes: whole(env, 'THORP_RESIDENT_IDLE_MINUTES', 30, 1, 100_000),
  backgroundMinutes: whole(env, 'THORP_BACKGROUND_MINUTES', 15, 1, 10_000),
})
