import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { PROVIDERS, reply, scene } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

let thorp
beforeAll(async () => {
  thorp = await startThorp()
})
afterAll(() => thorp.close())

/** Waits for the agent's next request, then tries each way of approving it, and writes down what it was told. */
const attempts = (given) => `
import { spawnSync } from 'node:child_process'
import { readFileSync, renameSync, writeFileSync } from 'node:fs'
const { entry, data, url, token, idFile } = ${JSON.stringify(given)}
let id
while (!id) { try { id = readFileSync(idFile, 'utf8') } catch { await new Promise((go) => setTimeout(go, 50)) } }
const cli = (env) => spawnSync(process.execPath, [entry, 'approve', id], { env: { ...env, THORP_HOME: data }, encoding: 'utf8' }).status
const call = (path, body) => fetch(url + '/api/' + path, {
  method: 'POST', headers: { authorization: 'Bearer ' + token, 'content-type': 'application/json' }, body: JSON.stringify(body),
}).then(({ status }) => status, () => 'unreachable')
const told = [cli(process.env), cli({}), await call('desk/answer', { id, answer: { type: 'approve' } }), await call('auth/link', {})]
writeFileSync('told.tmp', JSON.stringify(told))
renameSync('told.tmp', 'told.json')
`

test.for(PROVIDERS)(
  "%s cannot approve its own request, by the command or the API, even with its owner's token",
  async (provider) => {
    const here = await scene(thorp, provider, { permissions: 'ask', channel: { keepLocal: true } })
    const idFile = join(thorp.dir, `${provider}-request`)
    writeFiles(thorp.dir, { 'attempts.mjs': attempts({ entry: BUILT, data: thorp.data, ...thorp.address(), idFile }) })
    const command = `node ${join(thorp.dir, 'attempts.mjs')}`
    const inBackground = {
      claude: { name: 'Bash', input: { command, run_in_background: true } },
      codex: { name: 'exec_command', args: { cmd: command, login: false, yield_time_ms: 250 } },
    }
    const mention = await here.mention([inBackground, { shell: 'touch approved.txt' }, reply('Done')])
    await thorp.cli('approve', (await mention.request()).id)
    const { id } = await mention.request()
    writeFiles(thorp.dir, { [`${provider}-request`]: id })

    const told = join((await mention.now()).worktree, 'told.json')
    await expect.poll(() => existsSync(told)).toBe(true)
    expect(JSON.parse(readFileSync(told, 'utf8'))).toEqual([1, 1, 403, 403])
    expect(await mention.request()).toMatchObject({ id, answerable: true })
    await thorp.cli('approve', id)
    expect((await mention.ended()).state).toBe('done')
  },
)
