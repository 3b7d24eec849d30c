import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test } from 'vitest'
import { ACP_LACKS, sessionWorld } from '../../../test/support/keeper.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { providerIds } from '../../protocol/provider.ts'

const statusOf = async (world, provider) => (await world.sessions.detect()).find(({ id }) => id === provider)

function move({ bin }, names, folder) {
  mkdirSync(folder, { recursive: true })
  for (const name of names) renameSync(join(bin, name), join(folder, name))
}

function writeScript(path, script) {
  writeFiles('/', { [path]: `#!/bin/sh\n${script}\n` })
  chmodSync(path, 0o755)
}

/** Leaves Codex with OpenAI as its model provider, at the mock's address. */
function useOpenai({ home }) {
  const text = readFileSync(join(home, '.codex/config.toml'), 'utf8')
  const url = /base_url = (".*")/.exec(text)[1]
  writeFiles(home, { '.codex/config.toml': text.replace('model_provider = "mock"', `openai_base_url = ${url}`) })
}

describe.each(providerIds)('%s', (provider) => {
  beforeEach(({ skip }) => skip(provider === 'acp', ACP_LACKS.product))

  test('is found on the PATH, with its version and billing', async () => {
    const world = await sessionWorld()
    expect(await statusOf(world, provider)).toMatchObject({
      state: 'ready',
      path: join(world.bin, provider),
      version: expect.stringMatching(/^\d+\.\d+\.\d+$/),
      billing: [provider === 'claude' ? 'key' : 'other'],
      problem: null,
    })
  })

  test('is found and run at a set path with a space', async () => {
    const world = await sessionWorld()
    move(world, [provider], join(world.home, 'my tools'))
    world.env[`THORP_${provider.toUpperCase()}_PATH`] = `~/my tools/${provider}`
    world.restart()
    expect(await statusOf(world, provider)).toMatchObject({
      state: 'ready',
      path: join(world.home, 'my tools', provider),
    })
    await (await world.play(provider, [])).seen.next('turn-ended')
  })

  test('is found and run through a chatty login shell when the PATH is bare', async () => {
    const world = await sessionWorld()
    const nvm = join(world.home, '.nvm/bin')
    move(world, [provider, 'node'], nvm)
    writeFiles(world.home, { '.bash_profile': `echo Welcome; export PATH="${nvm}:${world.bin}"` })
    world.env.SHELL = join(world.bin, 'bash')
    world.restart()
    expect(await statusOf(world, provider)).toMatchObject({ state: 'ready', path: join(nvm, provider) })
    await (await world.play(provider, [])).seen.next('turn-ended')
  })

  test('is refused while it is too old, and runs once it is updated', async () => {
    const world = await sessionWorld()
    const [old, oldest] = provider === 'claude' ? ['2.1.99 (Claude Code)', '2.1.275'] : ['codex-cli 0.99.0', '0.154.0']
    const [path, real] = [join(world.bin, provider), join(world.home, 'real')]
    expect((await statusOf(world, provider)).state).toBe('ready')
    renameSync(path, real)
    writeScript(path, `echo "${old}"`)
    const problem = { code: 'cliTooOld', params: { path, oldest } }
    await expect(world.start(provider)).rejects.toMatchObject({ problem })
    expect(await statusOf(world, provider)).toMatchObject({ state: 'outdated', problem })

    writeScript(path, `[ "$1" = --version ] && echo ${oldest} || exec ${real} "$@"`)
    await (await world.play(provider, [])).seen.next('turn-ended')
  })

  test('is signed out with no key and no login', async () => {
    const world = await sessionWorld()
    delete world.env.ANTHROPIC_API_KEY
    useOpenai(world)
    world.restart()
    expect(await statusOf(world, provider)).toMatchObject({
      state: 'signed-out',
      billing: [],
      problem: { code: 'cliSignedOut' },
    })
    await expect(world.start(provider, { billing: 'key' })).rejects.toMatchObject({
      problem: { code: 'apiKeyMissing' },
    })
  })
})

test('lists where it looked when the login shell hangs, and tells a broken CLI from a missing one', async () => {
  const world = await sessionWorld()
  for (const name of providerIds) rmSync(join(world.bin, name))
  writeScript(join(world.bin, 'codex'), 'echo "bad interpreter" >&2; exit 126')
  world.env.SHELL = join(world.dir, 'shell')
  writeScript(world.env.SHELL, 'trap "" TERM; sleep 1000')
  world.restart()
  expect(await world.sessions.detect()).toMatchObject([
    { state: 'missing', problem: { code: 'cliMissing', detail: world.bin } },
    { state: 'broken', problem: { code: 'cliBroken', detail: 'bad interpreter' } },
    { state: 'missing', problem: { code: 'acpNoCommand' } },
  ])
})
