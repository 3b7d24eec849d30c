import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { addSandbox } from '../support/sandbox.ts'
import { PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { joinThorp, outcomeOf } from '../support/team.ts'
import { startThorp } from '../support/thorp.ts'

const SECRET = 'k9Qz7Lw2Vx5Rb8Tn3Jm6'
let thorp
beforeAll(async () => {
  thorp = await startThorp({ env: { SHOP_API_TOKEN: SECRET } })
  addSandbox(thorp.bin)
  writeFileSync(join(thorp.home, 'diary.txt'), 'private')
})
afterAll(() => thorp.close())

test.each(PROVIDERS)('%s posts files of its task, and no others', async (provider) => {
  const here = await scene(thorp, provider, { permissions: 'sandbox', channel: { keepLocal: true } })
  const diary = join(thorp.home, 'diary.txt')
  const make = `head -c 700000 /dev/zero > "$TMPDIR/shot.png"; : > empty.txt; ln -s ${diary} link.txt; echo ${SECRET} > log.txt; echo "at:$TMPDIR:"`
  const refused = [diary, 'link.txt', '.git/config', 'missing', 'log.txt']
  const { answers, requests } = await here.ask([
    { shell: make },
    ...refused.map((path) => reply('Look', { files: ['empty.txt', path] })),
    ({ toolResults }) => reply('Done', { files: [`${/at:(\/.*):/.exec(toolResults[0])[1]}/shot.png`, 'empty.txt'] }),
  ])
  const results = requests().at(-1).toolResults
  for (const result of results.slice(1, 5)) expect(result).toContain('is not a plain file')
  expect(results[5]).toContain('seems to hold a secret (SHOP_API_TOKEN)')
  const [{ text, attachments }] = await answers()
  expect([text, attachments]).toMatchObject([
    'Done',
    [
      { name: 'shot.png', type: 'image/png', size: 700_000 },
      { name: 'empty.txt', size: 0 },
    ],
  ])
  const headers = { authorization: `Bearer ${thorp.address().token}` }
  const download = await fetch(`${thorp.url}/api/files/${attachments[0].id}`, { headers })
  expect((await download.arrayBuffer()).byteLength).toBe(700_000)
})

test("a task's app runs confined on a port of its own, until Stop or the end of Thorp", async () => {
  const here = await scene(thorp, 'claude', { channel: { keepLocal: true } })
  const server = `const fs = require('fs')
    const tried = (step) => { try { return step() } catch { return 'refused' } }
    tried(() => fs.writeFileSync('${thorp.home}/planted', ''))
    console.log('token', process.env.SHOP_API_TOKEN, 'ready')
    require('http').createServer((_, res) => res.end(tried(() => fs.readFileSync('${thorp.home}/diary.txt'))))
      .listen(process.env.PORT, 'localhost')`
  const { taskId: id } = (await here.ask([write('server.cjs', server), reply('Done')])).run
  await expect(thorp.api.tasks.runApp({ id })).rejects.toThrow('has no dev command')
  await thorp.cli('channel', 'set', here.channel, '--dev', 'node server.cjs')
  const app = async () => (await thorp.api.tasks.get({ id })).app
  const page = (port) =>
    fetch(`http://127.0.0.1:${port}`).then(
      (answer) => answer.text(),
      () => 'closed',
    )
  async function started() {
    await thorp.cli('dev', id)
    await expect.poll(app).toMatchObject({ state: 'running' })
    return (await app()).port
  }

  const port = await started()
  expect(await page(port)).toBe('refused')
  expect(existsSync(join(thorp.home, 'planted'))).toBe(false)
  const { log } = await thorp.api.tasks.appLog({ id })
  expect(log).toMatch(/^token .*SHOP_API_TOKEN.* ready\n$/)
  await thorp.cli('dev', id, '--stop')
  expect([await app(), await page(port)]).toEqual([undefined, 'closed'])

  const again = await started()
  await thorp.kill()
  await expect.poll(() => page(again)).toBe('closed')
  await thorp.start()
  await expect.poll(app).toBeUndefined()

  await thorp.api.channels.update({ channel: here.channel, devCommand: 'echo broken; exit 3' })
  await thorp.api.tasks.runApp({ id })
  await expect.poll(app).toMatchObject({ state: 'exited' })
  expect((await thorp.api.tasks.appLog({ id })).log).toMatch(/broken\s+The command ended with status 3/)
})

test('a joined machine plans and posts files, and runs only a dev command that it has approved', async () => {
  const machine = await joinThorp(thorp, 'guest', { before: ({ bin }) => addSandbox(bin) })
  onTestFinished(() => machine.close())
  const { api, models } = machine
  const channel = 'joined'
  await machine.cli('channel', 'create', channel, '--repo', machine.makeRepo().path)
  const { handle } = await api.agents.add({ channel, provider: 'claude', permissions: 'edit' })
  const marker = models.script([{ text: 'My plan' }, write('report.txt'), reply('Done', { files: ['report.txt'] })])
  const [run] = (await api.messages.post({ channel, text: `@${handle} ${marker}`, plan: true })).runs
  await expect.poll(() => api.desk.list()).toMatchObject([{ kind: 'plan', plan: 'My plan' }])
  await machine.cli('approve', (await api.desk.list())[0].id)
  const { replyId, taskId: id } = await api.runs.wait({ id: run.id })
  expect((await api.messages.get({ id: replyId })).attachments).toMatchObject([{ name: 'report.txt', size: 4 }])

  await api.channels.update({ channel, devCommand: 'cat report.txt' })
  expect(await outcomeOf(api.tasks.runApp({ id }))).toBe('devUnapproved')
  await machine.cli('host', 'allow', '--dev', channel)
  await api.tasks.runApp({ id })
  await expect.poll(async () => (await api.tasks.appLog({ id })).log).toMatch(/^new\n/)
})
