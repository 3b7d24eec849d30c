import { chmodSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ACP_LACKS, sessionWorld, watch } from '../../../test/support/keeper.ts'
import { writeFiles } from '../../../test/support/scratch.ts'
import { describeProblem } from '../../protocol/problem.ts'
import { providerIds } from '../../protocol/provider.ts'

/** Prompts a session that may already have ended, and waits for the outcome. */
async function outcome(session) {
  const seen = watch(session)
  await session.prompt('first', { context: '', request: 'Hello' }).catch(() => {})
  await expect.poll(() => seen.state.activity).toMatch(/idle|exited/)
  return seen
}

function editCodexConfig(home, edit) {
  writeFiles(home, { '.codex/config.toml': edit(readFileSync(join(home, '.codex/config.toml'), 'utf8')) })
}

function replaceCli({ bin }, provider, script) {
  rmSync(join(bin, provider))
  writeFiles(bin, { [provider]: `#!/bin/sh\n${script}\n` })
  chmodSync(join(bin, provider), 0o755)
}

describe.each(providerIds)('%s', (provider) => {
  test('names each refusal of the model, with no text, and then works again', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.causes)
    const { start, models } = await sessionWorld()
    const session = await start(provider)
    const seen = watch(session)
    const refusals = [
      [{ status: 429 }, 'usageLimit'],
      [{ status: 400, noCredit: true }, 'noCredit'],
      [{ status: 401 }, 'cliSignedOut'],
      [{ status: 529 }, 'modelOverloaded'],
      [{ status: 500 }, 'modelOverloaded'],
      [{ status: 404 }, 'modelUnknown'],
      [{ status: 400 }, 'turnFailed'],
    ]
    for (const [index, [step, code]] of refusals.entries()) {
      await session.prompt(`p${index}`, { context: '', request: models.script([step]) })
      await seen.next('idle', index + 1)
      expect(seen.state, JSON.stringify(step)).toMatchObject({ status: 'error', problem: { code } })
    }
    expect(seen.course()).toEqual(refusals.flatMap(() => ['working', 'failed', 'idle']))
    expect(describeProblem(seen.of('failed')[2].problem)).toMatch(/Run "(claude auth|codex) login"/)
    expect(seen.texts()).toEqual([])

    await session.prompt('last', { context: '', request: models.script([{ text: 'Back' }]) })
    await seen.next('idle', refusals.length + 1)
    expect([seen.state.status, seen.texts()]).toEqual(['resting', ['Back']])
  })

  test('says when a usage limit resets', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.causes)
    const { play, env, restart } = await sessionWorld()
    delete env.ANTHROPIC_API_KEY
    env.CLAUDE_CODE_OAUTH_TOKEN = 'sk-ant-oat01-made-up'
    restart()
    const resets = new Date(Date.now() + 3 * 3600_000)
    resets.setMinutes(17, 0, 0)
    const { seen } = await play(provider, [{ status: 429, resetsAt: resets.getTime() }])
    await seen.next('idle')
    expect(describeProblem(seen.state.problem)).toMatch(new RegExp(`Try again after [\\d-]+ 0?${resets.getHours()}:17`))
    const resetsAt = resets.getTime()
    expect(seen.of('allowance').at(-1)).toMatchObject({ resetsAt, windows: [{ minutes: 300, left: 0, resetsAt }] })
  })

  test('gives up on a model that it cannot reach', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.causes)
    const { start, models } = await sessionWorld()
    models.close()
    const seen = await outcome(await start(provider))
    expect([seen.course(), seen.state.problem.code]).toEqual([['working', 'failed', 'idle'], 'modelUnreachable'])
  })

  test('shows a retry while it lasts', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.causes)
    const { play, env, home, restart } = await sessionWorld()
    env.CLAUDE_CODE_MAX_RETRIES = '1'
    editCodexConfig(home, (text) => text.replace('stream_max_retries = 0', 'stream_max_retries = 1'))
    restart()
    let attempts = 0
    const { seen } = await play(provider, [() => (attempts++ ? { text: 'There' } : { status: 500 })])
    await seen.next('idle')
    expect(seen.of('retrying')).toHaveLength(1)
    expect(seen.state).toMatchObject({ status: 'resting', retrying: null })
  })

  test('says how to sign in when it is signed out', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.product)
    const { start, env, home, restart } = await sessionWorld()
    delete env.ANTHROPIC_API_KEY
    editCodexConfig(home, (text) => text.replace('env_key = "MOCK_API_KEY"', 'requires_openai_auth = true'))
    restart()
    expect((await outcome(await start(provider))).state.problem.code).toBe('cliSignedOut')
  })

  test('asks the model nothing when Thorp’s tools do not connect', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.toolStatus)
    const world = await sessionWorld()
    const real = join(world.bin, 'real')
    symlinkSync(realpathSync(join(world.bin, provider)), real)
    // Spoils the token on its way to the CLI.
    writeFiles(world.bin, {
      'spoil.js': `process.stdin.on('data', (data) => process.stdout.write(String(data).replace('Bearer ', 'Bearer x')))`,
    })
    replaceCli(world, provider, `case $1 in auth) exec ${real} "$@";; esac; node ${world.bin}/spoil.js | ${real} "$@"`)
    const seen = await outcome(await world.start(provider))
    expect(seen.state).toMatchObject({ activity: 'exited', problem: { code: 'toolsUnavailable' } })
    expect(world.models.requests(provider)).toEqual([])
  })

  test('keeps the cause when the CLI exits with 0 after a usage limit', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.causes)
    const world = await sessionWorld()
    writeFiles(world.bin, {
      'quit.js': `const cli = require('child_process').spawn(process.argv[2], process.argv.slice(3), { stdio: [0, 'pipe', 2] })
        cli.on('close', (code) => process.exit(code))
        require('readline').createInterface(cli.stdout).on('line', (line) =>
          process.stdout.write(line + '\\n', () => /"type":"result"|"turn\\/completed"/.test(line) && process.exit(0)))`,
    })
    replaceCli(world, provider, `exec node ${world.bin}/quit.js ${realpathSync(join(world.bin, provider))} "$@"`)
    const { seen } = await world.play(provider, [{ status: 429 }])
    await seen.next('exited')
    expect(seen.state).toMatchObject({ status: 'error', problem: { code: 'usageLimit' } })
  })

  test.each([3, 0])('reports a CLI that exits with %i too soon, with its last words', async (code) => {
    const world = await sessionWorld()
    const version = '[ "$1" = --version ] && echo 9.9.9 && exit'
    replaceCli(world, provider, `${version}; echo 'not json'; printf '\\033[31mout of memory\\n' >&2; exit ${code}`)
    const session = await world.start(provider)
    const { problem } = (await outcome(session)).state
    expect(problem).toMatchObject({
      code: 'cliCrashed',
      params: { status: `exit code ${code}` },
      detail: 'out of memory',
    })
    await expect(session.prompt('later', { context: '', request: 'Hello' })).rejects.toMatchObject({ problem })
  })

  test('starts nothing when the CLI or the folder is missing', async () => {
    const { start, bin, place, sessions } = await sessionWorld()
    const elsewhere = { place: { ...place, cwd: join(place.cwd, 'gone') } }
    await expect(start(provider, elsewhere)).rejects.toMatchObject({ problem: { code: 'sessionFolderMissing' } })
    rmSync(join(bin, provider))
    await expect(start(provider)).rejects.toMatchObject({
      problem: { code: provider === 'acp' ? 'acpMissing' : 'cliMissing', detail: bin },
    })
    expect(await sessions.list()).toEqual([])
  })
})

test('Codex does not start on a broken config.toml, and the line is named', async () => {
  const { start, home, sessions } = await sessionWorld()
  editCodexConfig(home, (text) => `\n[[[\n${text}`)
  await expect(start('codex')).rejects.toThrow('config.toml has a mistake on line 2')
  expect((await sessions.detect()).find(({ id }) => id === 'codex').state).toBe('broken')
})
