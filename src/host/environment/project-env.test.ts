import { execFileSync } from 'node:child_process'
import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import which from 'which'
import { addDirenv, direnvMissing } from '../../../test/support/direnv.ts'
import { bareHome, scratch, writeFiles } from '../../../test/support/scratch.ts'
import { projectEnv } from './project-env.ts'

function machine() {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  return { ...bareHome(dir), a: join(dir, 'project a'), b: join(dir, 'project b') }
}

const PRINT = 'node -p "JSON.stringify(process.env)"'

test.skipIf(direnvMissing)(
  'a folder has its own .envrc, and nothing of the one that Thorp was started in',
  async () => {
    const { env, bin, a, b } = machine()
    const direnv = addDirenv({ ...env, REGION: 'mine', PAGER: 'less', EDITOR: 'vi' })
    direnv.allow(a, 'export DATABASE_URL=a ONLY_A=1 REGION=a; unset PAGER; PATH_add tools')
    direnv.allow(b, 'export DATABASE_URL=b VIRTUAL_ENV=/b THORP_HOME=/b GIT_DIR=/b PATH=tools:$PATH; unset EDITOR')
    const started = direnv.enter(a)
    expect(started).toMatchObject({ DATABASE_URL: 'a', REGION: 'a' })

    const own = { ...env, REGION: 'mine', PAGER: 'less' }
    const inB = { ...own, DATABASE_URL: 'b', VIRTUAL_ENV: '/b', PATH: `${b}/tools:${bin}` }
    expect(await projectEnv(started, b)).toStrictEqual(inB)
    expect(await projectEnv(started, join(b, 'not/checked/out'))).toMatchObject({ DATABASE_URL: 'b' })
    expect(await projectEnv(started, env.HOME)).toStrictEqual({ ...own, EDITOR: 'vi' })
    expect(await projectEnv(started, a)).toMatchObject({ DATABASE_URL: 'a', PATH: `${a}/tools:${bin}` })
  },
)

test.skipIf(direnvMissing)('an .envrc that has changed since it was allowed does not run', async () => {
  const { env, a } = machine()
  addDirenv(env).allow(a, 'export STAGE=allowed')
  writeFiles(a, { '.envrc': 'touch ran; export STAGE=changed' })
  const quiet = { ...env, DIRENV_LOG_FORMAT: '' }
  expect(await projectEnv(quiet, a)).toStrictEqual(quiet)
  expect(existsSync(join(a, 'ran'))).toBe(false)
})

test.skipIf(direnvMissing)('an .envrc that fails gives its cause', async () => {
  const { env, a } = machine()
  addDirenv(env).allow(a, 'echo The vault is locked >&2; exit 1')
  await expect(projectEnv(env, a)).rejects.toMatchObject({
    problem: { code: 'envrcFailed', params: { folder: a }, detail: expect.stringContaining('The vault is locked') },
  })
})

test('an active virtualenv or conda environment stays behind, but not conda’s base', async () => {
  const { env, bin, a, b } = machine()
  const venv = { VIRTUAL_ENV: `${a}/.venv`, VIRTUAL_ENV_PROMPT: '.venv', PATH: `${a}/.venv/bin:${bin}`, OLDPWD: a }
  expect(await projectEnv({ ...env, ...venv }, b)).toStrictEqual(env)

  const base = { ...env, CONDA_PREFIX: '/conda', CONDA_DEFAULT_ENV: 'base', PATH: `/conda/bin:${bin}` }
  expect(await projectEnv(base, b)).toStrictEqual(base)
  const named = {
    CONDA_PREFIX: '/envs/a',
    CONDA_DEFAULT_ENV: 'a',
    CONDA_PREFIX_1: '/conda',
    PATH: `/envs/a/bin:${bin}`,
  }
  expect(await projectEnv({ ...base, ...named }, b)).toStrictEqual({ ...env, PATH: base.PATH })
})

test('of the settings that `npm start` passes on, only those that the person exported stay', async () => {
  const { env, home, bin, a, b } = machine()
  symlinkSync(which.sync('npm'), join(bin, 'npm'))
  writeFiles(home, { '.npmrc': 'fund=false\nupdate-notifier=false\nsave-prefix="~"\n' })
  writeFiles(a, {
    '.npmrc': 'registry=http://127.0.0.1:1/of-a/\nlegacy-peer-deps=true\n',
    'package.json': JSON.stringify({ scripts: { start: PRINT } }),
  })
  async function afterNpmStart(exported) {
    const printed = execFileSync('npm', ['start', '--silent'], { cwd: a, env: { ...env, ...exported } })
    const found = await projectEnv(JSON.parse(printed.toString()), b)
    expect(found.PATH).toBe(bin)
    return Object.fromEntries(Object.entries(found).filter(([name]) => name.startsWith('npm_')))
  }
  const exported = { npm_config_registry: 'http://127.0.0.1:1/mine/', npm_config_cache: join(home, 'cache') }
  expect(await afterNpmStart(exported)).toStrictEqual(exported)
  expect(await afterNpmStart({})).toStrictEqual({})
  expect(await projectEnv({ ...env, ...exported }, b)).toMatchObject(exported)
})
