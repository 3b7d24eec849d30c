import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { inBackground, uniqueSleep } from '../support/keeper.ts'
import { addSandbox, fetching } from '../support/sandbox.ts'
import { PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp({ before: ({ bin }) => addSandbox(bin, 'npm', 'curl', 'wc', 'sort', 'find', 'mktemp') })
})
afterAll(() => thorp.close())

/** Serves `answer(path, url)` on loopback, for one test. */
async function serve(answer) {
  const server = createServer((request, response) => response.end(answer(request.url, url))).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close())
  const url = `http://127.0.0.1:${server.address().port}`
  return url
}

/** Makes a registry with one package the person's own, with a token that agents must not see. */
async function ownRegistry() {
  const manifest = { name: 'shout', version: '1.0.0' }
  const folder = join(thorp.dir, 'shout')
  writeFiles(folder, {
    'package/package.json': JSON.stringify(manifest),
    'package/index.js': 'module.exports = (text) => text.toUpperCase()\n',
  })
  const tarball = execFileSync('tar', ['-czf', '-', '-C', folder, 'package'])
  const versions = (url) => ({ '1.0.0': { ...manifest, dist: { tarball: `${url}/shout.tgz` } } })
  const url = await serve((path, url) =>
    path.endsWith('.tgz')
      ? tarball
      : JSON.stringify({ ...manifest, 'dist-tags': { latest: '1.0.0' }, versions: versions(url) }),
  )
  writeFiles(thorp.home, {
    '.npmrc': `registry=${url}\n${url.slice(5)}/:_authToken=own-token\naudit=false\nfetch-retries=0\n`,
  })
  onTestFinished(() => rmSync(join(thorp.home, '.npmrc')))
}

const PROJECT = {
  'package.json': JSON.stringify({ name: 'greeter', version: '1.0.0', scripts: { test: 'node --test' } }),
  '.gitignore': 'node_modules\n',
  'greet.js': "module.exports = (name) => 'Hello, ' + name\n",
}
const TEST =
  "require('node:test')('shouts', () => require('node:assert').equal(require('./greet.js')('a'), 'HELLO, A'))\n"
const SERVER =
  "s = http.createServer((_, r) => r.end('up')).listen(0, '127.0.0.1', async () => { await fetch('http://127.0.0.1:' + s.address().port); process.exit() })"

const COMMANDS = [
  ...[
    'ls -la',
    'pwd',
    'git status --short',
    'git log --oneline -3',
    'cat package.json',
    'grep -rn Hello --include="*.js" .',
  ],
  ...['find . -name "*.js" -not -path "./.git/*" | sort', 'head -1 greet.js', 'node --version', 'npm install shout'],
  ...['ls node_modules/shout', 'for name in *.js; do wc -l "$name"; done', 'echo "On $(git branch --show-current)"'],
  `sed -i.old "s/'Hello, ' + name/require('shout')(&)/" greet.js`,
  ...['rm -f greet.js.old', 'mkdir -p build/out', 'cp greet.js build/out/', 'mv build/out build/in', 'rm -rf build'],
  ...[
    'file=$(mktemp "$TMPDIR/a.XXXXXX") && echo x > "$file"',
    `node -e "${SERVER}"`,
    'CI=1 npm test',
    'git diff --stat',
  ],
  ...['git stash', 'git stash pop', 'git add -A', 'git commit -m "Shout the greeting"', 'git show --stat'],
  ...[
    'test -z "$ANTHROPIC_API_KEY" && ! grep -s own-token ~/.npmrc "$npm_config_userconfig"',
    'test -z "$(git status --short)"',
  ],
]

describe.each(PROVIDERS)('%s', (provider) => {
  test('under default settings, a task of 30 commands installs, tests and commits with no approval', async () => {
    await ownRegistry()
    const here = await scene(thorp, provider, { permissions: undefined, repo: thorp.makeRepo({ files: PROJECT }) })
    const commands = COMMANDS.map((shell) => ({
      shell,
      ...(provider === 'codex' && { codex: { name: 'exec_command', args: { cmd: shell, yield_time_ms: 30_000 } } }),
    }))
    const steps = [write('greet.test.js', TEST), ...commands, inBackground(uniqueSleep()), reply('Done')]
    const { id, now } = await here.mention(steps)
    await expect
      .poll(async () => (await now()).state, { timeout: 110_000, interval: 250 })
      .toMatch(/waiting|done|failed/)
    const events = (await thorp.api.runs.transcript({ id })).entries.map(({ event }) => event)
    expect(events.filter(({ type }) => type === 'request-opened')).toEqual([])
    expect(events.filter(({ ok }) => ok === false).slice(0, -1)).toEqual([])
    expect(events.filter(({ ok }) => ok).length).toBeGreaterThan(30)

    const { permissions, publication } = await now()
    expect([COMMANDS.length, permissions, publication.state]).toEqual([30, 'sandbox', 'pushed'])
    expect(here.repo.git('log', '--name-only', '--format=%an: %s', `main..${publication.branch}`).split(/\n+/)).toEqual(
      ['Tester: Shout the greeting', ...['greet.js', 'greet.test.js', 'package-lock.json', 'package.json']],
    )
  })

  test('a new host asks once, and a grant answers for the task’s next run too', async () => {
    const url = await serve(() => 'The page\n')
    const here = await scene(thorp, provider, { permissions: 'sandbox' })
    // Codex ends the command, and its turn is paused until the answer.
    const isPaused = ({ text }) => provider === 'codex' && !/script-\d+-plays(?!.*script-).*owner allowed/s.test(text)
    const fetches = (file) => [
      { shell: fetching(url) },
      (request) => (isPaused(request) ? new Promise(() => {}) : { shell: `${fetching(url)} > ${file}` }),
      reply('Done'),
    ]
    const first = await here.mention(fetches('a'))
    const request = await first.request()
    expect(request).toMatchObject({ edge: { type: 'host', host: '127.0.0.1' } })
    await thorp.cli('approve', request.id, '--for', 'task')
    const { run } = await here.ask(fetches('b'), { thread: (await first.ended()).replyId })
    expect(['a', 'b'].map((file) => here.repo.git('show', `${run.publication.branch}:${file}`))).toEqual([
      'The page',
      'The page',
    ])
  })
})

test.runIf(process.platform === 'linux')(
  'where no sandbox can start, the agent asks, and Thorp says what mends it',
  async () => {
    rmSync(join(thorp.bin, 'socat'))
    const here = await scene(thorp, 'claude', { permissions: 'sandbox', unattended: true })
    const { request, now, ended } = await here.mention([{ shell: 'touch a' }, reply('Done')])
    const { id } = await request()
    expect(await now()).toMatchObject({ permissions: 'ask', noSandbox: { code: 'sandboxMissing' } })
    expect((await thorp.run(['doctor', here.channel])).stdout).toMatch(/Run "sudo .* bubblewrap socat"/)
    await thorp.cli('deny', id)
    expect((await ended()).publication.state).toBe('none')
  },
)
