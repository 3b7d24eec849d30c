import { execFileSync } from 'node:child_process'
import { readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import which from 'which'
import { project } from '../../../test/support/project.ts'

function signing() {
  const p = project()
  const key = join(p.home, 'key')
  symlinkSync(which.sync('ssh-keygen'), join(p.bin, 'ssh-keygen'))
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key], { env: p.env })
  writeFileSync(`${key}.allowed`, `tester@example.test ${readFileSync(`${key}.pub`)}`)
  p.git('config', '--global', 'gpg.format', 'ssh')
  p.git('config', '--global', 'gpg.ssh.allowedSignersFile', `${key}.allowed`)
  p.git('config', '--global', 'user.signingKey', key)
  p.git('config', 'commit.gpgSign', 'yes')
  return Object.assign(p, {
    loseKey: () => renameSync(key, `${key}.away`),
    findKey: () => renameSync(`${key}.away`, key),
    pushed: (branch) =>
      p
        .git('log', '--format=%G? %an: %B%x00', `origin/main..origin/${branch}`)
        .split(/\s*\0\s*/)
        .slice(0, -1),
  })
}

test('the host signs the agent’s commits and its own, and leaves those of others alone', async () => {
  const p = signing()
  const first = await p.start()
  p.loseKey()
  first.write({ 'a.txt': 'a\n' })
  first.git('add', '-A')
  first.git('commit', '-qm', 'Add a\n\nÇa va.', '--author', 'Agent <agent@example.test>')
  p.findKey()
  first.write({ 'b.txt': 'b\n' })
  const { commit } = await first.save('Add b')
  expect(first.git('rev-parse', 'HEAD')).toBe(commit)
  expect(first.git('status', '--porcelain')).toBe('')
  expect(await first.publish()).toMatchObject({ state: 'pushed', commit })
  expect(p.pushed(first.branch)).toEqual(['G Tester: Add b', 'G Agent: Add a\n\nÇa va.'])

  const second = await p.start({ taskId: first.taskId })
  second.write({ 'c.txt': 'c\n' })
  p.pushElsewhere(first.branch, { 'd.txt': 'd\n' })
  expect((await second.save('Add c')).notes).toEqual([])
  await second.publish()
  expect(p.pushed(first.branch).toSorted()).toEqual([
    'G Agent: Add a\n\nÇa va.',
    'G Tester: Add b',
    'G Tester: Add c',
    `G Tester: Merge what was pushed to ${first.branch}`,
    'N Tester: From elsewhere',
  ])
  expect(p.branches()).toEqual([first.branch, 'main'])
})

test('without the key the work is saved and not pushed, and a retry signs it', async () => {
  const p = signing()
  const run = await p.start()
  run.write({ 'a.txt': 'a\n' })
  p.loseKey()
  expect(await run.save('Add a')).toMatchObject({ state: 'local', problem: { code: 'signingFailed' } })
  expect(await run.publish()).toMatchObject({ state: 'local', problem: { code: 'signingFailed' } })
  expect(p.git('show', `${run.branch}:a.txt`)).toBe('a')
  expect(p.remoteGit('branch', '--list', run.branch)).toBe('')

  p.findKey()
  await run.publish()
  await p.run({ 'b.txt': 'b\n' }, { taskId: run.taskId })
  expect(p.pushed(run.branch)).toEqual(['G Tester: Raise the limit', 'G Tester: Add a'])
  expect(p.branches()).toEqual([run.branch, 'main'])
})
