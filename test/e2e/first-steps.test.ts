import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { spawn } from '@lydell/node-pty'
import { expect, onTestFinished, test } from 'vitest'
import { trustFolders } from '../support/models.ts'
import { reply, write } from '../support/scenes.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

// CI runs this on an installed Thorp too, under each Node that it supports.
test('a start, the doctor, a mention, a terminal, an export and the demo all work, with no warning', async () => {
  const thorp = await startThorp()
  onTestFinished(() => thorp.close())
  await thorp.cli('down')
  const warnings = join(thorp.dir, 'warnings')
  thorp.env.NODE_OPTIONS = `--redirect-warnings=${warnings}`
  const repo = thorp.makeRepo({ name: 'web' })
  trustFolders(thorp.env, [repo.path])

  async function say(...args) {
    const result = await thorp.run(args)
    expect(result, args.join(' ')).toMatchObject({ exitCode: 0, stderr: '' })
    return result.stdout
  }

  const [link] = /http\S+#signin=\S+/.exec(await say())
  expect(await (await fetch(link)).text()).toContain('<title>Thorp')
  expect(await say('doctor')).toContain('Nothing is wrong.')

  await say('channel', 'create', 'web', '--repo', 'web')
  await say('agent', 'add', 'web', '--provider', 'claude', '--permissions', 'edit')
  const mention = `@claude ${thorp.models.script([write('limit.txt'), reply('It is 5 now.')])}`
  expect(await say('post', 'web', mention, '--wait')).toMatch(/It is 5 now\.\s+Pushed to claude\//)

  const prompt = thorp.models.script([{ text: 'Greetings' }])
  const terminal = spawn(process.execPath, [BUILT, 'new', '--provider', 'claude', '--prompt', prompt], {
    cwd: repo.path,
    env: thorp.env,
  })
  let shown = ''
  terminal.onData((data) => (shown += data))
  await expect.poll(() => shown).toContain('Greetings')
  terminal.write('\x1c')
  await expect.poll(() => shown).toContain('Detached')

  expect(await thorp.cli('export', 'workspace.thorp')).toMatchObject({ rows: { runs: 1 } })
  await say('down', '--all')

  const demo = thorp.run(['demo', '--print'])
  const [demoLink] = await once(createInterface(demo.stdout), 'line')
  expect((await fetch(demoLink)).status).toBe(200)
  demo.kill('SIGINT')
  expect(await demo).toMatchObject({ exitCode: 0, stderr: '' })

  expect(readFileSync(join(thorp.data, 'thorp.log'), 'utf8')).toMatch(/^Thorp is running at .*\n$/)
  expect(existsSync(warnings) ? readFileSync(warnings, 'utf8') : '').toBe('')
})

test.for([
  ['ada', 'ada'],
  ['thorp', 'You'],
  ['', 'You'],
])('with USER=%s the owner is called %s', async ([USER, name]) => {
  const thorp = await startThorp({ env: { USER } })
  onTestFinished(() => thorp.close())
  expect(await thorp.api.people.list()).toMatchObject([{ name, role: 'owner' }])
})
