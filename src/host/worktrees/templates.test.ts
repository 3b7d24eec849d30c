import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import which from 'which'
import { npmFiles, writeWheel } from '../../../test/support/packages.ts'
import { problemOf, project } from '../../../test/support/project.ts'
import { addSandbox } from '../../../test/support/sandbox.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { textAt } from '../os/paths.ts'
import { holdingsOf } from './holdings.ts'
import { findInstall } from './installers.ts'

/** A project whose `npm` is the real one, and notes each install. No spare is made but the first. */
function npmProject(options, setupCommand = 'npm ci', variables = { THORP_DISK_GB: '0' }) {
  const p = project({
    files: { ...npmFiles(options), source: 'one', '.gitignore': 'node_modules\nbuilt\n' },
    variables,
  })
  const npm = `#!/bin/sh\n[ "$1" != ci ] || echo >> "$HOME/installs"\nexec ${which.sync('npm')} "$@"\n`
  writeFiles(p.bin, { npm })
  execFileSync('chmod', ['+x', join(p.bin, 'npm')])
  writeFiles(p.home, { '.npmrc': 'offline=true\naudit=false\nupdate-notifier=false\n' })
  p.source.setupCommand = setupCommand
  return Object.assign(p, {
    installs: () => textAt(join(p.home, 'installs')).length,
    async move(files) {
      p.pushElsewhere('main', files)
      await p.restart()
    },
  })
}

const INDEX = 'node_modules/left/index.js'

test('packages are installed once for each lock file, and each task has a copy of its own', async () => {
  const p = npmProject({ version: '1.0.0' })
  const first = await p.start()
  first.write({ [INDEX]: 'edited', 'node_modules/added': '' })
  const spare = await p.tasks.warm(p.source)
  await p.move({ source: 'two' })
  const second = await p.start()
  expect([second.worktree, second.read('source'), second.read(INDEX)]).toEqual([spare.worktree, 'two', '// 1.0.0'])
  expect([existsSync(join(second.worktree, 'node_modules/added')), p.installs()]).toEqual([false, 1])

  await p.move(npmFiles({ version: '2.0.0' }))
  expect([(await p.start()).read(INDEX), p.installs()]).toEqual(['// 2.0.0', 2])
  expect(await second.save()).toMatchObject({ state: 'none' })
})

const BUILD =
  'mkdir built node_modules/left/made && cat source >> node_modules/left/index.js && cp source built/$(cat source)'

test.each([
  ['a later step', {}, `npm ci && ${BUILD}`],
  ["the project's own script", { scripts: { prepare: BUILD } }],
  ["a workspace's script", { workspace: { scripts: { postinstall: `cd ../.. && ${BUILD}` } } }],
  ["a package's script", { packageScripts: { postinstall: `cd ../.. && ${BUILD}` } }],
])('what %s builds from the sources is never stale, and needs no second install', async (_, options, command) => {
  const p = npmProject(options, command)
  await p.tasks.warm(p.source)
  await p.move({ source: 'two' })
  const run = await p.start()
  expect([run.read('built/two'), run.read(INDEX)]).toEqual(['two', '// 1.0.0two'])
  expect([existsSync(join(run.worktree, 'built/one')), p.installs()]).toEqual([false, 1])
})

test('scripts that the person has turned off stay off', async () => {
  const p = npmProject({ scripts: { prepare: BUILD }, packageScripts: { postinstall: 'touch ran' } })
  writeFiles(p.home, { '.npmrc': 'offline=true\naudit=false\nignore-scripts=true\n' })
  const { worktree } = await p.start()
  expect(['built', 'node_modules/left/ran', INDEX].filter((path) => existsSync(join(worktree, path)))).toEqual([INDEX])
})

test('a template that was written to is not copied, and a broken lock file fails as it does by hand', async () => {
  const p = npmProject()
  await p.start()
  const { path } = p.tasks.context.records.worktrees.all().find(({ role }) => role === 'template')
  await p.restart()
  writeFiles(path, { [INDEX]: 'edited' })
  expect((await p.start()).read(INDEX)).toBe('// 1.0.0')
  await p.move({ 'package-lock.json': '{' })
  expect(await problemOf(p.start())).toMatchObject({ code: 'setupFailed', detail: expect.stringContaining('npm ci') })
})

test('no file of a worktree is a hard link to one outside', async () => {
  const p = project()
  writeFiles(p.home, { store: 'shared' })
  p.source.setupCommand = 'mkdir packages; ln "$HOME/store" packages/file'
  const run = await p.start()
  expect(run.read('packages/file')).toBe('shared')
  run.write({ 'packages/file': 'edited' })
  expect(readFileSync(join(p.home, 'store'), 'utf8')).toBe('shared')
})

test('a task whose branch has other dependencies gets them, and what its agent left is still kept', async () => {
  const p = project({ files: { 'package.json': 'one', '.gitignore': 'installed\n*.csv\n' } })
  addSandbox(p.bin)
  p.source.setupCommand = 'mkdir -p installed; cp package.json installed; ! grep broken package.json'
  const first = await p.start({ taskId: 'task' })
  first.write({ a: 'a', 'report.csv': 'r' })
  await first.save()
  await first.publish()
  p.pushElsewhere(first.branch, { 'package.json': 'two' })
  const second = await p.start({ taskId: 'task' })
  expect([second.worktree, second.read('installed/package.json'), second.warning]).toEqual([
    first.worktree,
    'two',
    null,
  ])
  await second.save()
  p.pushElsewhere(first.branch, { 'package.json': 'broken' })
  const third = await p.start({ taskId: 'task' })
  expect(third.warning).toMatchObject({ code: 'dependenciesFailed', detail: 'broken' })
  await third.save()
  expect(await holdingsOf(p.tasks.context, p.tasks.context.records.worktrees.get(third.worktree))).toMatchObject({
    unsaved: { paths: expect.arrayContaining(['report.csv']) },
  })
})

const python = execFileSync('sh', ['-c', 'python3 -c "import ensurepip, sys; print(sys.executable)" || true'])
  .toString()
  .trim()

test.skipIf(!python)('a Python environment works in each task, under its own path', async () => {
  const p = project({ files: { '.gitignore': '.venv\n' }, variables: { THORP_DISK_GB: '0' } })
  symlinkSync(python, join(p.bin, 'python3'))
  writeWheel(python, join(p.dir, 'wheels'), 'where', {
    'where.py': 'def main(): print(__file__, main.__code__.co_filename)',
  })
  await p.restart({ THORP_DISK_GB: '0', PIP_FIND_LINKS: join(p.dir, 'wheels') })
  p.pushElsewhere('main', { 'requirements.txt': 'where==1.0\n' })
  p.source.setupCommand = 'python3 -m venv .venv && .venv/bin/pip install --no-index -r requirements.txt'
  const runs = await Promise.all([p.start(), p.start()])
  for (const { worktree, read } of runs) {
    const files = execFileSync(join(worktree, '.venv/bin/where'), { env: p.env }).toString().trim().split(' ')
    expect(files).toEqual([0, 1].map(() => expect.stringContaining(`${worktree}/.venv/`)))
    expect(read('.venv/bin/activate')).toContain(basename(worktree))
  }
  const [one, other] = runs.map(({ worktree }) => statSync(join(worktree, '.venv/bin/Activate.ps1')))
  expect([one.ino === other.ino, one.ctimeMs > one.mtimeMs, one.mtimeMs]).toEqual([false, true, other.mtimeMs])
})

test.each([
  ['npm ci', 'web', ''],
  ['npm  install --no-audit\r\nnpm run build', 'web', ':\nnpm run build'],
  ['cd app && pnpm install --frozen-lockfile && make', 'web/app', 'cd app && : && make'],
  ['(cd "$(git rev-parse --show-toplevel)" && uv sync --frozen)', '.', ''],
  [
    'python3 -m venv env && env/bin/pip install -r requirements.txt && env/bin/pip install -e .',
    'web',
    ': && env/bin/pip install -e .',
  ],
  ...['npm ci --prefix app', 'npm install left', 'npm ci || true', './pre.sh && npm ci', 'cd ../x && npm ci'].map(
    (it) => [it],
  ),
])('the install in %j is recognised or left alone', (setup, folder, rest) => {
  const install = findInstall(setup, 'web')
  expect([install?.folder, install?.withOnly([])]).toEqual([folder, rest])
})
