// Writes the types of the calls that Thorp makes to Codex, as the version in test/tools generates them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { root, run } from './setup.js'

const METHODS = [
  'initialize',
  'account/read',
  'hooks/list',
  'model/list',
  'skills/list',
  'thread/start',
  'thread/resume',
  'thread/fork',
  'thread/read',
  'thread/inject_items',
  'thread/unsubscribe',
  'thread/loaded/list',
  'thread/settings/update',
  'thread/turns/list',
  'thread/queue/add',
  'thread/queue/list',
  'thread/queue/delete',
  'thread/backgroundTerminals/clean',
  'turn/start',
  'turn/interrupt',
]

const [target = join(root, 'src/host/providers/codex/generated.ts')] = process.argv.slice(2)
const dir = mkdtempSync(join(tmpdir(), 'thorp-codex-types-'))
process.on('exit', () => rmSync(dir, { recursive: true }))
run(join(root, 'test/tools/node_modules/.bin/codex'), ['app-server', 'generate-ts', '--experimental', '--out', dir], {
  env: { PATH: process.env.PATH, HOME: dir, CODEX_HOME: dir },
})

/** The files that a generated one imports, by the name of the type in each. */
function importsOf(file) {
  const found = readFileSync(file, 'utf8').matchAll(/^import type \{ (\w+) \} from "(.+)";$/gm)
  return new Map([...found].map(([, name, path]) => [name, join(dirname(file), `${path}.ts`)]))
}

const requests = join(dir, 'ClientRequest.ts')
const paramsOf = (method) =>
  new RegExp(`"method": "${method}", id: RequestId, params: (\\w+)`).exec(readFileSync(requests, 'utf8'))[1]

const files = new Set(METHODS.map((method) => importsOf(requests).get(paramsOf(method))))
for (const file of files) for (const used of importsOf(file).values()) files.add(used)

const declarationIn = (file) =>
  readFileSync(file, 'utf8')
    .replace(/\/\*\*.*?\*\//gs, '')
    .replace(/^.*?export /s, '')
    .replace(/\s+/g, ' ')
    .trim()

writeFileSync(
  target,
  [
    '// Written by `node scripts/codex-types.js`. Do not edit.',
    'export interface Calls {',
    ...METHODS.map((method) => `  "${method}": ${paramsOf(method)};`),
    '}',
    ...[...files].sort().map(declarationIn),
    '',
  ].join('\n'),
)
