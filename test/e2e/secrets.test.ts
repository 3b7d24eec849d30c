import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { startGithub } from '../support/github.ts'
import { readJournal } from '../support/keeper.ts'
import { postgresMissing, startPostgres } from '../support/postgres.ts'
import { gate, PROVIDERS, reply, scene, write } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

const secrets = {
  anthropic: 'sk-ant-made-up-key-of-the-secrets-test',
  openai: 'made-up-model-key-of-the-secrets-test',
  forge: 'made-up-gitlab-token-of-the-secrets-test',
  stale: 'made-up-stale-password',
}
/** All that must hold no secret, by where it comes from. */
const seen = { processes: '' }

let [thorp, github, postgres] = []
beforeAll(async () => {
  ;[github, postgres] = await Promise.all([startGithub(), postgresMissing ? undefined : startPostgres()])
  const env = { ANTHROPIC_API_KEY: secrets.anthropic, MOCK_API_KEY: secrets.openai, GITLAB_TOKEN: secrets.forge }
  if (postgres) env.THORP_DATABASE_URL = await postgres.createDatabase()
  // Git writes down the arguments of each of its programs, however short their lives.
  thorp = await startThorp({
    env,
    before: ({ dir, home }) =>
      writeFileSync(join(home, '.gitconfig'), `[trace2]\n\tnormalTarget = ${dir}/git.log\n`, { flag: 'a' }),
  })
  Object.assign(secrets, { remote: github.token, command: thorp.address().token })
  if (postgres) secrets.database = postgres.password
})
afterAll(async () => {
  await thorp?.close()
  await Promise.all([github?.close(), postgres?.close()])
})

/** A checkout whose remote's address holds a password, and is all that signs it in. */
async function repoWith(name, password) {
  const remote = await github.createRepo(name)
  const signed = (password) => remote.replace('//', `//${github.user}:${password}@`)
  const trace = readTrace()
  const repo = thorp.makeRepo({ remote: signed(github.token) })
  repo.git('remote', 'set-url', 'origin', signed(password))
  writeFileSync(join(thorp.dir, 'git.log'), trace)
  return repo
}

const readTrace = () => readFileSync(join(thorp.dir, 'git.log'), { encoding: 'utf8', flag: 'a+' })

function commandLinesUnder(root) {
  const table = [
    ...execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='])
      .toString()
      .matchAll(/^ *(\d+) +(\d+) (.*)/gm),
  ]
  const under = (id) =>
    table.flatMap(([, pid, parent, args]) => (pid === id ? [args] : parent === id ? under(pid) : []))
  return under(String(root)).join('\n')
}

function sessionAt(worktree) {
  const sessions = join(thorp.data, 'private/sessions')
  const all = readdirSync(sessions).map((name) => join(sessions, name))
  const recordIn = (folder) => JSON.parse(readFileSync(join(folder, 'session.json'), 'utf8'))
  const folder = all.find((folder) => recordIn(folder).worktree === worktree)
  return { token: recordIn(folder).token, journal: readJournal(folder) }
}

test.for(PROVIDERS)('%s prints and posts secrets, and its token opens nothing of the hub', async (provider) => {
  const here = await scene(thorp, provider, { repo: await repoWith(provider, github.token), permissions: 'ask' })
  const held = gate()
  const said = reply(`The key is ${secrets.anthropic}`)
  const mention = await here.mention([{ shell: 'env; cat .git/address; echo new >new.txt' }, held.step, said])
  const request = await mention.request()
  const { worktree } = await mention.now()
  expect(readFileSync(join(worktree, '.git/config'), 'utf8')).not.toContain(github.token)
  writeFileSync(join(worktree, '.git/address'), here.repo.git('remote', 'get-url', 'origin'))
  const { token, journal } = sessionAt(worktree)
  secrets[provider] = token
  expect(JSON.stringify(journal)).not.toContain(token)

  const asRun = thorp.apiWith(() => token)
  const signedOut = { problem: { code: 'signedOut' } }
  await expect(asRun.desk.answer({ id: request.id, answer: { type: 'approve' } })).rejects.toMatchObject(signedOut)
  await expect(asRun.messages.list({ channel: here.channel })).rejects.toMatchObject(signedOut)
  for (const path of ['live', 'link', 'terminal/any']) {
    const socket = new WebSocket(`${thorp.url}/api/${path}`, ['thorp', `bearer.${token}`])
    await expect(once(socket, 'open')).rejects.toThrow('401')
  }
  expect(await mention.request()).toMatchObject({ id: request.id })

  await thorp.api.desk.answer({ id: request.id, answer: { type: 'approve' } })
  expect(JSON.stringify((await held.reached).toolResults)).toContain(github.token)
  seen.processes += commandLinesUnder(thorp.address().pid)
  held.open(reply('Going on', { final: false }))
  expect((await mention.ended()).publication.state).toBe('opened')
  expect(await mention.answers()).toMatchObject([{ text: 'The key is [ANTHROPIC_API_KEY]' }])
  seen[`transcript of ${provider}`] = JSON.stringify(await thorp.api.runs.transcript({ id: mention.id }))
  expect(seen[`transcript of ${provider}`]).toContain(`${github.user}:…@`)
})

test('no secret is in a transcript, a process list, a log, a failure, a pull request or an export', async () => {
  const here = await scene(thorp, 'claude', { repo: await repoWith('stale', secrets.stale) })
  const { run } = await here.ask([write('new.txt'), reply('Done')])
  expect(run.publication.state).not.toBe('opened')
  secrets.api = (await thorp.api.devices.createToken({ name: 'script' })).token
  secrets.browser = (await thorp.addPerson('member')).token
  secrets.invitation = (await thorp.api.people.invite({ name: 'guest' })).url.split('#signin=')[1]

  const path = join(thorp.dir, 'export.gz')
  const printed = await Promise.all([['export', path], ['status'], ['doctor']].map((args) => thorp.run(args)))
  Object.assign(seen, {
    failure: JSON.stringify([run, await here.history(), await thorp.api.channels.list()]),
    commands: printed.map(({ stdout, stderr }) => stdout + stderr).join(),
    export: gunzipSync(readFileSync(path)).toString(),
    pulls: JSON.stringify(await github.listPulls('claude')),
    git: readTrace(),
    log: thorp.log,
  })
  expect(seen.git).toContain('git-remote-http origin')
  expect(seen.processes).toContain('app-server')
  expect(seen.export).toContain('The key is')
  const leaks = Object.entries(seen).flatMap(([place, text]) =>
    Object.keys(secrets).flatMap((name) => (text.includes(secrets[name]) ? `${name} in ${place}` : [])),
  )
  expect(leaks).toEqual([])
})
