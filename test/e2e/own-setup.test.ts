import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { skill } from '../support/own-setup.ts'
import { reply } from '../support/scenes.ts'
import { makeRepo, writeFiles } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

test('a project with a submodule, a local file and a skill works after one step, at the effort chosen', async () => {
  const thorp = await startThorp()
  onTestFinished(() => thorp.close())
  const library = join(thorp.dir, 'library')
  makeRepo(library, thorp.env, { files: { 'lib.txt': 'shared' } })
  const repo = thorp.makeRepo({
    files: { '.gitignore': '.env\n', '.claude/skills/deploy/SKILL.md': skill('deploy', 'Ships') },
  })
  repo.git('config', '--global', 'protocol.file.allow', 'always')
  repo.git('submodule', 'add', library, 'library')
  repo.git('commit', '-m', 'Add the library')
  repo.git('push', 'origin', 'HEAD')
  writeFiles(repo.path, { '.env': 'PORT=1' })
  await thorp.cli('channel', 'create', 'shop', '--repo', repo.path, '--proposed')
  await thorp.cli('agent', 'add', 'shop', '--provider', 'claude', '--permissions', 'edit')

  let found
  async function look() {
    const [{ worktree }] = await thorp.api.runs.list({ channel: 'shop' })
    found = ['library/lib.txt', '.env'].map((name) => readFileSync(join(worktree, name), 'utf8'))
    return reply('Done')
  }
  const text = `@claude /deploy ${thorp.models.script([look])}`
  const { runs } = await thorp.cli('post', 'shop', text, '--model', 'sonnet', '--effort', 'low', '--wait')
  expect(found).toEqual(['shared', 'PORT=1'])
  const [{ body, text: given }] = thorp.models.requests('claude')
  expect(body).toMatchObject({ model: expect.stringContaining('sonnet'), output_config: { effort: 'low' } })
  expect(given).toContain('Steps of deploy')
  expect(await thorp.api.setup.loaded({ id: runs[0].id })).toContainEqual({ kind: 'skill', name: 'deploy' })
})
