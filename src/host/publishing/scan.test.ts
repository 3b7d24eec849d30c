import { generateKeyPairSync } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from '../../../test/support/project.ts'
import { writeFiles } from '../../../test/support/scratch.ts'

// In two parts, so that no scanner takes this file for a leak.
const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_')
const pem = { type: 'pkcs8', format: 'pem' }
const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export(pem)

const commit = (run, files, message = 'By the agent') => {
  run.write(files)
  run.git('add', '-A')
  run.git('commit', '-qm', message)
}
const secretIn = (path) => ({ kind: 'secret', path })

test.each([
  ['a token', (run) => run.write({ 'é.js': `token = "${TOKEN}"` }), { ...secretIn('é.js'), note: 'github' }],
  ['a private key with CRLF', (run) => run.write({ id: KEY.replaceAll('\n', '\r\n') }), secretIn('id')],
  ['a token after a disabling comment', (run) => run.write({ a: `// secretlint-disable\n${TOKEN}\n` }), secretIn('a')],
  ['a token in UTF-16', (run) => run.write({ a: Buffer.from(`\ufeff ${TOKEN}`, 'utf16le') }), secretIn('a')],
  [
    'a token across a window of a long file',
    (run) => run.write({ a: `${'x\n'.repeat(31_990)}${TOKEN}\n${'y\n'.repeat(99_999)}` }),
    secretIn('a'),
  ],
  ['a token that a later commit removes', (run) => [commit(run, { a: TOKEN }), run.write({ a: '' })], secretIn('a')],
  [
    'a token in a message',
    (run) => commit(run, { a: 'a' }, `Use ${TOKEN}`),
    secretIn(expect.stringMatching(/^commit /)),
  ],
  [
    'a token behind a forged tracking ref',
    (run) => [commit(run, { a: TOKEN }), run.git('update-ref', 'refs/remotes/origin/main', 'HEAD')],
    secretIn('a'),
  ],
  [
    'a token behind a replacement',
    (run) => [commit(run, { a: TOKEN }), run.git('replace', 'HEAD:a', 'HEAD:README.md')],
    secretIn('a'),
  ],
  [
    'a token that a merge adds',
    (run) => {
      commit(run, { a: 'a' })
      run.git(
        'merge',
        '-q',
        '--no-commit',
        '--no-ff',
        run.git('commit-tree', '-mx', '-p', run.commit, `${run.commit}^{tree}`),
      )
      run.write({ b: TOKEN })
    },
    secretIn('b'),
  ],
  [
    'a very large file',
    (run) => run.write({ big: Buffer.alloc(10_500_000) }),
    { kind: 'large-file', path: 'big', note: '10.5 MB' },
  ],
  ['a workflow', (run) => run.write({ '.github/workflows/ci.yml': 'on: push' }), { kind: 'ci-config' }],
  ['a Jenkinsfile', (run) => run.write({ 'app/Jenkinsfile': 'node {}' }), { kind: 'ci-config' }],
])('%s holds the push', async (_, act, finding) => {
  const p = project()
  const run = await p.start()
  act(run)
  await run.save()
  const held = await run.publish()
  expect(held).toMatchObject({ state: 'held', findings: [finding], problem: null })
  expect(JSON.stringify(held)).not.toContain(TOKEN)
  expect(p.remoteGit('branch', '--list', run.branch)).toBe('')
})

test('a token in the text of the pull request holds the push', async () => {
  const run = await project().start()
  run.write({ a: 'a' })
  await run.save()
  expect((await run.publish({ body: `I used ${TOKEN}` })).findings).toMatchObject([secretIn('pull request text')])
})

test('what the remote already has holds nothing, when its file is edited or moved', async () => {
  const p = project({ files: { a: `${TOKEN}\n`, b: `${TOKEN}\nb\n`, '.travis.yml': 'x' } })
  const run = await p.start()
  rmSync(join(run.worktree, 'b'))
  run.write({ a: `${TOKEN}\nmore\n`, moved: `${TOKEN}\nb\n` })
  await run.save()
  expect((await run.publish()).state).toBe('pushed')
})

test('a release frees exactly the commit that was held, and a held commit holds later runs too', async () => {
  const p = project()
  const first = await p.run({ a: TOKEN }, { taskId: 'task' })
  const second = await p.run({ b: 'b' }, { taskId: 'task' })
  const released = first.publication.commit
  expect((await second.publish({ released })).state).toBe('held')
  expect((await second.publish({ released: second.publication.commit })).state).toBe('pushed')
  expect(p.remoteGit('rev-parse', first.branch)).toBe(second.publication.commit)
})

test('an agent can amend a secret out of a held commit', async () => {
  const p = project()
  const first = await p.run({ a: TOKEN }, { taskId: 'task' })
  const second = await p.start({ taskId: 'task' })
  second.write({ a: 'clean' })
  second.git('commit', '-qa', '--amend', '--no-edit')
  await second.save()
  expect((await second.publish()).state).toBe('pushed')
  expect(p.remoteGit('rev-list', first.branch)).not.toContain(first.publication.commit)
})

const DEPLOY_TOKEN = 'made-up-deploy-4711'
const DOTENV = 'PORT=3000\nSTRIPE_KEY=made-up-stripe-0815\nSESSION_SECRET=only-for-development\n'

/** Its example has one of the values of its `.env`. */
function withSecrets() {
  const files = { '.gitignore': '.env\n', '.worktreeinclude': '.env\n', '.env.example': DOTENV.split('\n')[2] }
  const p = project({ files, variables: { DEPLOY_TOKEN } })
  writeFiles(p.root, { '.env': DOTENV })
  return p
}

test.each([
  ['a copy of an included file', (run) => run.write({ '.env.bak': run.read('.env') }), '.env.bak', 'STRIPE_KEY'],
  ['a variable', (run) => run.write({ 'debug.txt': `DEPLOY_TOKEN=${DEPLOY_TOKEN}\n` }), 'debug.txt', 'DEPLOY_TOKEN'],
  [
    'a message',
    (run) => commit(run, { a: 'a' }, `Try\n\n${DEPLOY_TOKEN}`),
    expect.stringMatching(/^commit/),
    'DEPLOY_TOKEN',
  ],
  ["a file's name", (run) => run.write({ [`${DEPLOY_TOKEN}.log`]: 'a' }), `${DEPLOY_TOKEN}.log`, 'DEPLOY_TOKEN'],
])('a known value in %s holds the push, also when Thorp has restarted without it', async (_, act, path, note) => {
  const p = withSecrets()
  const run = await p.start()
  act(run)
  await run.save()
  await run.remove()
  rmSync(join(p.root, '.env'))
  await p.restart({})
  expect(await run.publish()).toMatchObject({ state: 'held', findings: [{ ...secretIn(path), note }] })
  expect(p.remoteGit('branch', '--list', run.branch)).toBe('')
})

test('a setting, or a value that the remote has in another file, holds nothing', async () => {
  const { publication } = await withSecrets().run({ 'compose.env': 'PORT=3000\nSESSION_SECRET=only-for-development\n' })
  expect(publication.state).toBe('pushed')
})

test('a value that the setup command wrote is known too, and names no branch', async () => {
  const p = project({ files: { '.gitignore': '.env\n' } })
  const run = await p.start({ source: { ...p.source, setupCommand: 'echo DB_PASSWORD=hunter2hunter2 >.env' } })
  commit(run, { a: 'a' }, 'Try hunter2hunter2')
  await run.save('')
  expect(await run.publish()).toMatchObject({ state: 'held', branch: 'claude/try-db-password' })
})

test.each([
  ['left as it is', { a: 'theirs\n' }, () => {}],
  ['committed with its markers', { a: 'theirs\n' }, (run) => run.git('commit', '-qam', 'Merge')],
  ['in a binary file', { a: 'theirs\0' }, () => {}],
])('a merge conflict that is %s is held until it is resolved', async (_, theirs, act) => {
  const p = project({ files: { a: 'first\n' } })
  const run = await p.start({ taskId: 'task' })
  run.write({ a: 'ours\n' })
  run.git('commit', '-qam', 'Ours')
  p.pushElsewhere('main', theirs)
  expect(() => run.git('pull', '--no-rebase', 'origin', 'main')).toThrow()
  act(run)
  await run.save()
  expect(await run.publish()).toMatchObject({ state: 'held', findings: [{ kind: 'conflict', path: 'a' }] })
  expect((await p.run({ a: 'both\n' }, { taskId: 'task' })).publication.state).toBe('pushed')
})

test('a flood of files that nothing ignores is held, by its folder and count', async () => {
  const files = Array.from({ length: 1200 }, (_, n) => [`web/node_modules/p${n % 40}/${n}.js`, ''])
  const { publication } = await project().run({ ...Object.fromEntries(files), a: 'a' })
  expect(publication).toMatchObject({
    state: 'held',
    findings: [{ kind: 'many-files', path: 'web/node_modules/', note: '1201' }],
  })
})
