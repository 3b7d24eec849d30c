import { randomBytes } from 'node:crypto'
import { mkdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { replaceFile } from '../../system/replace-file.ts'
import { previewText } from '../../system/text.ts'
import type { Env } from '../environment/child-env.ts'
import type { Setting } from '../git/repository.ts'
import { textAt } from '../os/paths.ts'
import { parseObject } from '../providers/json.ts'
import { createMatcher, type Fingerprint, fingerprintsOf, replaceMatches } from './fingerprints.ts'
import { isDotenv, passwordsIn, type Secret, secretsOfEnv, secretsOfFile } from './recognise.ts'

/** Beyond this, those that were last seen longest ago are forgotten. */
const MAX_FINGERPRINTS = 10_000
const MAX_FILES = 200
/** A larger file is data, not settings. */
const MAX_FILE_BYTES = 256_000
const DEPENDENCIES = /(^|\/)(node_modules|\.?venv|vendor|site-packages)\//

function readSettings(file: string): string {
  try {
    const entry = statSync(file)
    // Dropping NULs makes the ASCII readable also in UTF-16 that lacks its byte order mark.
    return entry.isFile() && entry.size <= MAX_FILE_BYTES
      ? previewText(readFileSync(file)).replace(/[\0\ufffd]/g, '')
      : ''
  } catch {
    // What Thorp cannot read, it has not given to an agent.
    return ''
  }
}

/**
 * The secrets that agents on this machine have been given. A session and its unpushed work outlive Thorp, its
 * environment and the files, so each is remembered in `file`, as fingerprints only.
 */
export function openSecrets(file: string, env: Env) {
  const stored = parseObject(textAt(file)) as { salt?: string; fingerprints?: Fingerprint[] }
  const salt = stored.salt ?? randomBytes(16).toString('hex')
  const known = new Map((stored.fingerprints ?? []).map((print) => [print.digest, print]))
  let search = createMatcher(salt, known.values())
  let unsaved = false

  function learn(secrets: Secret[]): void {
    for (const print of secrets.flatMap((secret) => fingerprintsOf(salt, secret))) {
      const earlier = known.get(print.digest)
      unsaved ||= !earlier
      known.delete(print.digest)
      known.set(print.digest, earlier ?? print)
    }
    if (!unsaved) return
    for (const digest of [...known.keys()].slice(0, -MAX_FINGERPRINTS)) known.delete(digest)
    search = createMatcher(salt, known.values())
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
      replaceFile(file, JSON.stringify({ salt, fingerprints: [...known.values()] }))
      unsaved = false
    } catch (error) {
      // Thorp must start on a full disk. They are known meanwhile, and the next run saves them.
      console.error(error)
    }
  }

  const learnEnv = (env: Env): void => learn(secretsOfEnv(env))
  learnEnv(env)

  return {
    learnEnv,

    /** Git's, of which a remote's address may hold a password. */
    learnSettings: (settings: Setting[]): void =>
      learn(settings.flatMap(({ key, value }) => (/^remote\..+url$/.test(key) ? passwordsIn('remote', value) : []))),

    /** For files in `folder` that git does not track. An agent must not have been able to write them. */
    learnFiles(folder: string, paths: string[]): void {
      const rank = (path: string) => (isDotenv(path) ? 0 : path.split('/').length)
      const likeliest = paths.filter((path) => !DEPENDENCIES.test(path)).sort((a, b) => rank(a) - rank(b))
      const files = likeliest.slice(0, MAX_FILES).map((path) => join(folder, path))
      learn(files.flatMap((file) => secretsOfFile(file, readSettings(file))))
    },

    /** Each secret that `text` holds whole. The `text` of one is never to be shown. */
    find: (text: string): { name: string; text: string }[] =>
      search(text).matches.flatMap(({ name, start, end, cut }) => (cut ? [] : { name, text: text.slice(start, end) })),

    /** The text with each secret as its name in brackets. */
    hide: (text: string): string => replaceMatches(text, search(text).matches),

    /** For a text that is still growing: what can be shown now, and the end that must wait for more. */
    hideSoFar(text: string): { shown: string; waiting: string } {
      const { matches, open } = search(text)
      let end = /[\udc00-\udfff]/.test(text.charAt(open)) ? Math.max(0, open - 1) : open
      for (const match of [...matches].reverse()) if (match.start < end && match.end > end) end = match.start
      const whole = matches.filter(({ start }) => start < end)
      return { shown: replaceMatches(text.slice(0, end), whole), waiting: text.slice(end) }
    },
  }
}

export type Secrets = ReturnType<typeof openSecrets>
