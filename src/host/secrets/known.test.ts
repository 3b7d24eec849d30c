import { generateKeyPairSync } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratch, writeFiles } from '../../../test/support/scratch.ts'
import { openSecrets } from './known.ts'

const RANDOM = 'f3A9c27Be41d08Z6b5Qe7d1c'

function knowing(env, files = {}) {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  writeFiles(dir, files)
  const file = join(dir, 'private/secrets.json')
  const secrets = openSecrets(file, env)
  secrets.learnFiles(dir, Object.keys(files))
  return { ...secrets, file }
}

test.each([
  ['SOME_API_KEY', 'made-up-"key"-123'],
  ['PGPASSWORD', 'hunter22'],
  ['SMTP_PASS', 'correct horse battery'],
  ['SECRET_KEY_BASE', RANDOM],
  ['AWS_SECRET_ACCESS_KEY', `/${RANDOM}+${RANDOM}`],
  ['CHAT_WEBHOOK_URL', `https://chat.example.test/hooks/${RANDOM}`],
  ['DATABASE_URL', 'postgres://app:made%2Fup-password@db/app', 'made/up-password'],
  ['SENTRY_DSN', `https://${RANDOM}@errors.example.test/1`, RANDOM],
  ['FEED', `https://example.test/feed?page=1&access_token=${RANDOM}`, RANDOM],
  ['STORAGE', `Name=files;AccountKey=${RANDOM}==;Tls=true`, `${RANDOM}==`],
  ['AUTH_JSON', `{"user":"me","password":"${RANDOM}"}`, RANDOM],
])('%s=%s is a secret', (name, value, secret = value) => {
  expect(knowing({ [name]: value }).hide(`a ${secret}.`)).toBe(`a [${name}].`)
})

test.each([
  ['PORT', '3000'],
  ['POSTGRES_PASSWORD', 'postgres'],
  ['TLS_KEY', '/etc/ssl/private/key.pem'],
  ['EDITOR', 'a-long-editor-name'],
  ['MAX_TOKEN', '4096'],
  ['USE_AUTH', 'true'],
  ['TOKEN_ISSUER', 'the-company-login'],
  ['AUTH_URL', `https://login.example.test/${RANDOM}`],
  ['OAUTH_CLIENT_ID', RANDOM],
  ['NEXT_PUBLIC_MAPS_KEY', RANDOM],
  ['API_KEY', 'your-api-key-here'],
  ['API_KEY', 'op://vault/api/key'],
  ['API_KEY', '$OTHER_API_KEY'],
  ['DATABASE_URL', 'postgres://postgres:postgres@localhost/app'],
])('%s=%s is none', (name, value) => {
  const line = `${name}=${value}`
  expect(knowing({ [name]: value }, { '.env': line }).hide(line)).toBe(line)
})

test('a short password counts only beside its name or in its address', () => {
  const { hide } = knowing({ DB_PASSWORD: 'tiger', CACHE: 'redis://app:lion@cache' })
  expect(hide('DB_PASSWORD=tiger redis://app:lion@cache, a tiger and a lion')).toBe(
    'DB_PASSWORD=[DB_PASSWORD] redis://app:[CACHE]@cache, a tiger and a lion',
  )
})

test.each([
  ['.env.local', `PORT=3000\r\nexport PAYMENTS="${RANDOM}" # live\r\n`, 'PAYMENTS'],
  ['.env', `# OLD_TOKEN=${RANDOM}\n`, 'OLD_TOKEN'],
  ['.env', Buffer.from(`\ufeffAPI_KEY=${RANDOM}\r\n`, 'utf16le'), 'API_KEY'],
  ['.npmrc', `//registry.example.test/:_authToken=${RANDOM}\n`, '_authToken'],
  ['config/local.json', `{"mail":{"key":"some-ordinary-name","apiKey":"${RANDOM}"}}`, 'apiKey'],
  ['config/database.yml', `production:\n  user: some-ordinary-name\n  password: ${RANDOM}\n`, 'password'],
  ['local_settings.py', `SECRET_KEY = '${RANDOM}'\n`, 'SECRET_KEY'],
  ['wp-config.php', `define('DB_PASSWORD', '${RANDOM}');\n`, 'DB_PASSWORD'],
  ['config/master.key', `${RANDOM}\n`, 'master.key'],
])('the secret in %s is known', (path, content, name) => {
  expect(knowing({}, { [path]: content }).hide(`some-ordinary-name ${RANDOM}`)).toBe(`some-ordinary-name [${name}]`)
})

test('a private key is hidden line by line, from a file and from a string in one', () => {
  const key = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' })
  for (const content of [key, JSON.stringify({ private_key: key })]) {
    expect(knowing({}, { id: content }).hide(key.replace(/^(?=.)/gm, '+'))).toMatch(
      /^\+-----.*\n(\+\[id\]\n)+\+-----.*\n$/,
    )
  }
})

test('a secret is found in its usual encodings, overlapping another, and cut short', () => {
  const value = 'made/up "key" 123'
  const { hide, find } = knowing({ A_KEY: value, B_KEY: '123-and-then-some', C_KEY: RANDOM })
  expect([JSON.stringify(value), encodeURIComponent(value), btoa(`${RANDOM}\n`)].map(hide)).toEqual([
    '"[A_KEY]"',
    '[A_KEY]',
    '[C_KEY]Cg==',
  ])
  expect(hide(`${value}-and-then-some!`)).toBe('[A_KEY]!')
  const cut = `curl ${RANDOM.slice(0, -1)}`
  expect([hide(`${cut}…`), hide(`${cut}\n…`), find(`${cut}…`)]).toEqual(['curl [C_KEY]…', 'curl [C_KEY]\n…', []])
  expect(hide(`${RANDOM.slice(0, 8)};reboot;…`)).toBe('[C_KEY];reboot;…')
})

test('secrets are remembered without being written down', () => {
  const { file } = knowing({ A_KEY: RANDOM })
  expect(openSecrets(file, {}).hide(RANDOM)).toBe('[A_KEY]')
  expect(readFileSync(file, 'utf8')).not.toContain(RANDOM.slice(0, 6))
})
