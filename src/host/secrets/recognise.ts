import { basename } from 'node:path'
import { unescape as percentDecode } from 'node:querystring'
import { parseEnv } from 'node:util'
import type { Env } from '../environment/child-env.ts'

export interface Secret {
  /** The variable or file that holds it. */
  name: string
  value: string
  /** For a value that may be an ordinary word, and so counts only with these on its two sides. */
  between?: [string, string]
}

const SECRET_WORD = /(KEY|TOKEN|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIAL)$|^(PASS|PWD|PAT|AUTH|SALT|SECRETS|CREDENTIALS)$/
const PUBLIC_WORD = /^(PUBLIC|PUBLISHABLE)$/
/** As a name's last word, these say that its value only identifies or locates something. */
const DESCRIBING_WORD = /^(ID|IDS|NAME|FILE|PATH|DIR|SOCK|URL|URI|HOST|DOMAIN|ARN|BUCKET|SHA|COMMIT|VERSION|MODEL)$/

const PLACEHOLDER =
  /^(true|false|yes|no|on|off|null|none|\d{1,7}|pass(word)?|secret|postgres|mysql|root|admin|guest|test|dev|example|dummy)$|^(change|replace)[_-]?(me|this)|^your[_ -]|^<.*>$|x{8}/i
const REFERENCE = /^\$([{(]|[A-Z_]+$)|^{{|^(process\.env|os\.environ)\b/
const PATH = /^(~|\.{0,2})\/|\.(pem|key|json|p12|pub)$/
/** One in 64 of these starts with a slash. */
const BASE64_KEY = /^(?=.*[A-Z])(?=.*\d)[A-Za-z0-9+/]{32,}=*$/

/** `name = value`, as JSON, YAML, TOML, `.npmrc`, source code, queries and connection strings write it. */
const ASSIGNMENT =
  /(?<![\w-])([\w-]{1,80})(?:["']\s?,\s?(?=["'])|["']?[ \t]*(?:=>|[:=])[ \t]*)(?:"((?:[^"\\\n]|\\.){0,4000})"|'([^'\n]{0,4000})'|([^\s"',;&(){}[\]]{1,4000})(?=[\s,;&}]|$))/g
const ADDRESS = /:\/\/([^\s/:@"']*)(?::([^\s/@"']+))?@/g
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(.*?)-----END/gs

export const isDotenv = (path: string): boolean => /^\.env(rc)?($|[._-])|\.env$|^\.dev\.vars/.test(basename(path))

const isMixed = (text: string) => /\d/.test(text) && /[a-z]/i.test(text)
const looksRandom = (value: string) =>
  !/\s/.test(value) && value.length >= 16 && (value.match(/[a-z0-9]{12,}/gi) ?? []).some(isMixed)
const isDistinctive = (value: string) => value.length >= 12 || (value.length >= 8 && isMixed(value))
const isStandIn = (value: string) =>
  value === '' || PLACEHOLDER.test(value) || REFERENCE.test(value) || (PATH.test(value) && !BASE64_KEY.test(value))

const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toUpperCase()
    .split(/[^A-Z0-9]+/)

/** Line by line, since a diff or a numbered listing puts something before each. */
const keyLinesIn = (name: string, text: string): Secret[] =>
  Array.from(text.matchAll(PRIVATE_KEY), ([, body = '']) => body.split(/\s+|\\[rn]/))
    .flat()
    .filter((line) => /^[A-Za-z0-9+/=]{16,}$/.test(line))
    .map((value) => ({ name, value }))

export function passwordsIn(name: string, text: string): Secret[] {
  return Array.from(text.matchAll(ADDRESS)).flatMap(([, user = '', password]): Secret[] => {
    // A token is often given as the user name alone.
    if (password === undefined || password === 'x-oauth-basic') return looksRandom(user) ? [{ name, value: user }] : []
    if (isStandIn(password)) return []
    if (!isDistinctive(password)) return [{ name, value: password, between: [`//${user}:`, '@'] }]
    return [password, percentDecode(password)].map((value) => ({ name, value }))
  })
}

/** `suspect` stands for a place that is meant for secrets, where a random value is one whatever its name. */
function named(name: string, value: string, suspect = false): Secret[] {
  const words = wordsOf(name)
  const last = words.at(-1) ?? ''
  if (isStandIn(value) || value.includes('-----BEGIN') || words.some((word) => PUBLIC_WORD.test(word))) return []
  if (/^[a-z][\w+.-]*:\/\//i.test(value))
    return words.includes('WEBHOOK') && looksRandom(value) ? [{ name, value }] : []
  if (SECRET_WORD.test(last)) return [{ name, value, ...(!isDistinctive(value) && { between: [`${name}=`, ''] }) }]
  const likely = !DESCRIBING_WORD.test(last) && (suspect || words.some((word) => SECRET_WORD.test(word)))
  return likely && looksRandom(value) ? [{ name, value }] : []
}

function assignedIn(text: string): Secret[] {
  const found: Secret[] = []
  const pattern = new RegExp(ASSIGNMENT)
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, name = '', ...forms] = match
    const value = forms.find((form) => form !== undefined) ?? ''
    // Any map has a `key`.
    if (name.toLowerCase() !== 'key' || looksRandom(value)) found.push(...named(name, value))
    // The value may hold further ones.
    pattern.lastIndex = match.index + name.length
  }
  return found
}

const embeddedIn = (name: string, text: string): Secret[] => [
  ...keyLinesIn(name, text),
  ...passwordsIn(name, text),
  ...assignedIn(text),
]

const linesOf = (value: string) => (value.includes('\n') ? value.split(/\s+/).filter(looksRandom) : [value])

const ofVariables = (variables: Env, suspect: boolean): Secret[] =>
  Object.entries(variables).flatMap(([name, value = '']) => [
    ...linesOf(value.trim()).flatMap((line) => named(name, line, suspect)),
    ...embeddedIn(name, value).map((secret) => ({ ...secret, name })),
  ])

export const secretsOfEnv = (env: Env): Secret[] => ofVariables(env, false)

/** The secrets in a file that is kept out of git. */
export function secretsOfFile(path: string, text: string): Secret[] {
  const name = basename(path)
  // A key that is commented out may still work.
  if (isDotenv(path)) return [...ofVariables(parseEnv(text) as Env, true), ...embeddedIn(name, text)]
  const whole = text.trim()
  const isBare = /^[\w+/.~-]+=*$/.test(whole)
  return isBare ? named(name, whole, true).filter(({ between }) => !between) : embeddedIn(name, text)
}
