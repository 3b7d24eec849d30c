import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { installBuild } from '../support/installation.ts'
import { gate, reply, scene, write } from '../support/scenes.ts'
import { gitIn, scratch } from '../support/scratch.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

/** A Thorp of a build that is older than the built one. `by` runs any build's command on its data. */
async function startOlder(env = {}) {
  const { dir, remove } = scratch()
  const entry = installBuild(join(dir, 'older'), { builtAt: 1 })
  const thorp = await startThorp({ entry, env })
  const by = (program, ...args) =>
    execa(process.execPath, [program, ...args], {
      reject: false,
      extendEnv: false,
      env: { HOME: thorp.home, PATH: thorp.env.PATH, THORP_HOME: thorp.data },
    })
  onTestFinished(async () => {
    await by(BUILT, 'down', '--all')
    await thorp.close()
    remove()
  })
  return { thorp, entry, by, dir }
}

test('a running Thorp needs none of its installed files, and a newer build takes over in the middle of a run', async () => {
  const { thorp, entry, by } = await startOlder()
  const here = await scene(thorp, 'claude')
  const page = await (await fetch(thorp.url)).text()
  const before = thorp.address()
  rmSync(dirname(entry), { recursive: true })

  const { run } = await here.ask([write('first.txt'), reply('Done')])
  expect(gitIn(here.repo.remote, thorp.env)('show', `${run.branch}:first.txt`)).toBe('new')
  expect(await (await fetch(thorp.url)).text()).toBe(page)
  expect(await by(BUILT, 'doctor')).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/^FAIL.*"thorp up"/) })
  expect(await by(BUILT, 'status')).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('older build') })

  const held = gate()
  const working = await here.mention([held.step])
  await held.reached
  const { stdout } = await by(BUILT, 'up', '--json')
  expect(JSON.parse(stdout).pid).not.toBe(before.pid)
  held.open(reply('Still here.'))
  await working.ended()
  expect((await working.answers()).map(({ text }) => text)).toEqual(['Still here.'])
  // Only the older one's environment says where the model is.
  expect((await here.ask([reply('And again.')])).run.state).toBe('done')
  expect((await by(BUILT, 'doctor')).exitCode).toBe(0)
})

test('only a newer build takes over, and the copies of all but the last two go', async () => {
  const { thorp, entry, by, dir } = await startOlder()
  const pidAfter = async (program) => JSON.parse((await by(program, 'up', '--json')).stdout).pid
  const { builtAt, ...asReleased } = thorp.address()
  expect(await pidAfter(entry)).toBe(asReleased.pid)

  // Thorp 0.1.0 does not tell when it was built.
  writeFileSync(join(thorp.data, 'private/address.json'), JSON.stringify(asReleased))
  const second = installBuild(join(dir, 'second'), { builtAt: builtAt + 1 })
  const [one, other] = await Promise.all([pidAfter(second), pidAfter(second)])
  expect(one).not.toBe(asReleased.pid)
  expect([other, await pidAfter(entry)]).toEqual([one, one])

  const served = by(installBuild(join(dir, 'third'), { builtAt: builtAt + 2 }), 'serve')
  await expect.poll(() => readdirSync(join(thorp.data, 'private/code')).sort()).toEqual(['2', '3'])
  expect(thorp.address().builtAt).toBe(3)
  expect((await by(second, 'serve')).stderr).toContain('Another Thorp is using')
  await by(second, 'down')
  expect((await served).exitCode).toBe(0)
})

test('"up" starts Thorp, also from a copy that a power cut has emptied', async () => {
  const thorp = await startThorp()
  onTestFinished(thorp.close)
  const copy = join(thorp.data, 'private/code', String(thorp.address().builtAt))
  await thorp.cli('down')
  for (const name of ['thorp.js', 'keeper.js']) truncateSync(join(copy, name))
  expect(await thorp.cli('up')).toMatchObject({ url: thorp.url })
  expect(readFileSync(join(copy, 'keeper.js'))).toEqual(readFileSync(join(dirname(BUILT), 'keeper.js')))
})
