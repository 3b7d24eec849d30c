import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { addDirenv, direnvMissing } from '../support/direnv.ts'
import { trustFolders } from '../support/models.ts'
import { PROVIDERS, reply, scene } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

const SHOW = 'echo "[$STAGE|$ONLY_A|$npm_config_registry|$GITHUB_PAT]"'

/** A Thorp that was started inside another project. */
async function startInsideProject() {
  let direnv
  const thorp = await startThorp({
    env: { npm_config_registry: 'mine', GITHUB_PAT: 'pat' },
    before({ dir, env }) {
      direnv = addDirenv({ ...env })
      direnv.allow(join(dir, 'a'), 'export STAGE=a ONLY_A=a')
      Object.assign(env, direnv.enter(join(dir, 'a')))
    },
  })
  onTestFinished(thorp.close)
  return { thorp, direnv }
}

test.skipIf(direnvMissing).for(PROVIDERS)(
  'setup and %s get the environment of their own checkout, whatever the branch’s .envrc says',
  async (provider) => {
    const { thorp, direnv } = await startInsideProject()
    const [seen, ran] = [join(thorp.dir, 'setup-saw'), join(thorp.dir, 'ran')]
    const repo = thorp.makeRepo({ files: { '.envrc': `touch ${ran}; export STAGE=branch` } })
    direnv.allow(repo.path, 'export STAGE=b GITHUB_PAT=of-b DEPLOY_TOKEN=q7Lm2Xv9Rt4Kp8Zw')
    writeFiles(thorp.home, { '.config/direnv/direnv.toml': `[whitelist]\nprefix = ["${thorp.data}"]\n` })
    const NOTES_TOKEN = 'Hn4Bc8Yd2Wf6Js1Q'
    writeFiles(thorp.home, {
      '.claude/settings.json': JSON.stringify({ env: { NOTES_TOKEN } }),
      '.codex/.env': `NOTES_TOKEN=${NOTES_TOKEN}\n`,
    })
    const channel = { setupCommand: `${SHOW} >> ${seen}` }
    const here = await scene(thorp, provider, { repo, channel, permissions: 'run' })
    const { requests, answers } = await here.ask([{ shell: SHOW }, reply(`It is q7Lm2Xv9Rt4Kp8Zw or ${NOTES_TOKEN}`)])
    expect((await answers())[0].text).toBe('It is [DEPLOY_TOKEN] or [NOTES_TOKEN]')
    expect(requests().at(-1).toolResults[0]).toContain('[b||mine|]')
    expect([readFileSync(seen, 'utf8').split('\n')[0], existsSync(ran)]).toEqual(['[b||mine|]', false])
  },
)

test.skipIf(direnvMissing)(
  'a CLI that was started ahead of its mention is not used once the .envrc has changed',
  async () => {
    const { thorp, direnv } = await startInsideProject()
    const here = await scene(thorp, 'claude', { permissions: 'run' })
    const sessions = join(thorp.data, 'private/sessions')
    await expect
      .poll(() => readdirSync(sessions).some((id) => existsSync(join(sessions, id, 'keeper.sock'))))
      .toBe(true)
    direnv.allow(here.repo.path, 'export STAGE=later')
    const { requests } = await here.ask([{ shell: SHOW }, reply('Done')])
    expect(requests().at(-1).toolResults[0]).toContain('[later||mine|]')
  },
)

test.skipIf(direnvMissing)('a secret in a terminal session’s .envrc is hidden in what it says', async () => {
  const { thorp, direnv } = await startInsideProject()
  const { path } = thorp.makeRepo()
  direnv.allow(path, 'export DEPLOY_TOKEN=q7Lm2Xv9Rt4Kp8Zw')
  trustFolders(thorp.env, [path])
  const prompt = thorp.models.script([{ text: 'It is q7Lm2Xv9Rt4Kp8Zw' }])
  const { id } = await thorp.cli('new', path, '--provider', 'claude', '--prompt', prompt, '--detach')
  await expect.poll(async () => (await thorp.api.sessions.get({ id })).lastWords).toBe('It is [DEPLOY_TOKEN]')
})
