import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from '../../../test/support/project.ts'
import { addSandbox } from '../../../test/support/sandbox.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { presetOf } from '../../protocol/policy.ts'

const CONVENTIONAL = 'grep -qE "^(feat|fix): " "$1" || { echo "type may not be empty"; exit 1; }'
const hooks = { hooks: true }

function install(p, folder, scripts) {
  for (const [name, script] of Object.entries(scripts)) {
    writeFiles(p.root, { [`${folder}/${name}`]: `#!/bin/sh\n${script}\n` })
    chmodSync(join(p.root, folder, name), 0o755)
  }
}

const subjects = (p, branch) => p.git('log', '--format=%s', `main..${branch}`).split('\n')

test('the checkout’s hooks run confined on the saved work, which takes what they mend and add', async () => {
  const p = project()
  addSandbox(p.bin)
  writeFiles(p.home, { secret: 'SECRET' })
  install(p, '.git/hooks', {
    'pre-commit': `cat ~/secret > read.txt; echo out > ${p.dir}/escaped
      grep -q TAB a.txt || exit 0
      git diff --cached --name-only > staged.txt; git branch --show-current >> staged.txt
      sed -i s/TAB/space/ a.txt; exit 1`,
    'commit-msg': 'printf "\\nChange-Id: 1\\n" >> "$1"',
  })
  const run = await p.start()
  run.write({ 'b.txt': 'b\n' })
  run.git('add', '-A')
  run.git('commit', '-qm', 'Add b')
  run.write({ 'a.txt': 'TAB\n' })
  const { problem, commit, stat } = await run.save('Add a', hooks)

  expect([problem, stat.files]).toEqual([null, 4])
  expect(['a.txt', 'read.txt'].map((name) => p.git('show', `${commit}:${name}`))).toEqual(['space', ''])
  expect(p.git('show', `${commit}:staged.txt`)).toBe(`a.txt\nb.txt\n${run.branch}`)
  expect(existsSync(join(p.dir, 'escaped'))).toBe(false)
  expect(p.git('log', '--format=%s %b', `main..${run.branch}`)).toBe('Add a Change-Id: 1\n\nAdd b Change-Id: 1')
  expect([run.git('rev-parse', 'HEAD'), run.git('status', '--porcelain')]).toEqual([commit, ''])
  expect((await run.save('Add a', hooks)).commit).toBe(commit)
})

test('hooks in the style of husky need no setup, and a new title rewords a refused commit', async () => {
  const p = project({ files: { '.husky/commit-msg': CONVENTIONAL } })
  addSandbox(p.bin)
  install(p, '.husky/_', { 'commit-msg': 'sh -e "$(dirname "$(dirname "$0")")/commit-msg" "$@"' })
  writeFiles(p.root, { '.husky/_/.gitignore': '*\n' })
  p.git('config', 'core.hooksPath', '.husky/_')
  const first = await p.start()
  // Git that a CLI starts, outside the sandbox, must not find hooks among the files.
  expect(first.git('config', 'core.hooksPath')).toBe('.git/hooks')
  first.write({ 'a.txt': 'a\n' })
  const refused = await first.save('Add a', hooks)
  expect(refused).toMatchObject({ state: 'local', problem: { code: 'hookRefused', params: { hook: 'commit-msg' } } })
  expect(refused.problem.detail).toBe('The title: Add a\ntype may not be empty')

  const second = await p.start({ taskId: first.taskId })
  expect(await second.save('feat: add a', hooks)).toMatchObject({ state: 'local', problem: null })
  expect(subjects(p, first.branch)).toEqual(['feat: add a'])
  expect(p.git('diff', '--name-only', 'main', first.branch)).toBe('a.txt')
  expect(await second.remove()).toBe(true)
})

test('a hook that is cut off leaves the work as it was saved', async () => {
  const p = project()
  install(p, '.git/hooks', { 'pre-commit': `[ -e ${p.dir}/began ] && exit; touch ${p.dir}/began; sleep 600` })
  const run = await p.start({ policy: presetOf('run') })
  run.write({ 'a.txt': 'a\n' })
  const cutOff = run.save('Add a', hooks).catch(() => 'cut off')
  await expect.poll(() => existsSync(join(p.dir, 'began'))).toBe(true)
  await p.restart()
  expect(await cutOff).toBe('cut off')
  expect(await run.save('Add a', hooks)).toMatchObject({ problem: null, notes: [] })
  expect([p.branches(), subjects(p, run.branch)]).toEqual([[run.branch, 'main'], ['Add a']])
})

test.runIf(process.platform === 'linux')(
  'with no sandbox, a confined agent’s hooks do not run, and it says so',
  async () => {
    const p = project()
    install(p, '.git/hooks', { 'pre-commit': 'exit 1' })
    const run = await p.start()
    run.write({ 'a.txt': 'a\n' })
    expect(await run.save('Add a', hooks)).toMatchObject({ problem: null, notes: [{ code: 'hooksNotRun' }] })
  },
)

test('a run is given the base’s template and recent subjects', async () => {
  const files = {
    'docs/pull_request_template.md': 'Old',
    '.github/PULL_REQUEST_TEMPLATE.md': '## Why\r\n\r\n## Tests\r\n',
  }
  const p = project({ files })
  expect((await p.start()).conventions).toEqual({ template: '## Why\n\n## Tests', subjects: ['First commit'] })
})
