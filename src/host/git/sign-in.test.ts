import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { bareHome, makeRepo, scratch } from '../../../test/support/scratch.ts'
import { createGit } from './git.ts'
import { openRepository } from './repository.ts'
import { signedIn, withSecretHidden } from './sign-in.ts'

const TOKEN = 'made_up_'.repeat(5)

const FETCH = ['ls-remote', 'origin']
const PUSH = ['push', 'origin', 'HEAD:refs/heads/work']

/** A clone with these `settings`, in which `SITE` is a server that takes any password and holds no branch. */
async function cloneWith(settings) {
  const { dir, remove } = scratch()
  onTestFinished(remove)
  const heard = new Set()
  const server = createServer(({ url, headers: { authorization = '' } }, response) => {
    const pair = atob(authorization.slice('Basic '.length))
    if (!pair.includes(TOKEN) && !/:./.test(pair))
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="Forge"' }).end()
    heard.add(`${pair} ${url.split('/')[1]}`)
    if (!url.endsWith('receive-pack')) return response.end()
    response.writeHead(200, { 'content-type': 'application/x-git-receive-pack-advertisement' })
    // Git takes this for a repository, and goes on to its next address when the push then fails.
    response.end('001f# service=git-receive-pack\n00000000')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close())

  const { env } = bareHome(dir)
  const [root, trace, stored] = ['repo', 'trace', 'stored'].map((name) => join(dir, name))
  const git = makeRepo(root, env)
  for (const setting of settings)
    git('config', '--add', ...setting.replaceAll('SITE', `127.0.0.1:${server.address().port}`).split(' '))
  git(
    'config',
    'credential.helper',
    `!f() { echo username=kept; echo password=by-the-helper; [ $1 = get ] || cat >> ${stored}; }; f`,
  )
  const url = git('remote', 'get-url', 'origin').trim()
  git('config', '--global', 'trace2.normalTarget', trace)
  const repository = await openRepository(createGit(env), { root, commonGitDir: join(root, '.git'), subfolder: '' })
  return {
    url,
    heard,
    hidden: (args) => withSecretHidden(repository, 'origin', url, args === PUSH),
    traced: () => readFileSync(trace, 'utf8'),
    stored: () => (existsSync(stored) ? readFileSync(stored, 'utf8') : ''),
  }
}

const url = (user, path = 'a') => `remote.origin.url http://${user}@SITE/${path}`
const pushUrl = (user, path = 'a') => `remote.origin.pushurl http://${user}@SITE/${path}`
const plain = 'remote.origin.url http://SITE/a'

test.for([
  ['a password', [url(`me:it's%2F${TOKEN}`)], FETCH, [`me:it's/${TOKEN} a`]],
  ['a password, to push', [url(`me:${TOKEN}`)], PUSH, [`me:${TOKEN} a`]],
  ['a token as the name', [url(TOKEN)], FETCH, [`${TOKEN}: a`]],
  ['only a name', [url('me')], FETCH, ['kept:by-the-helper a']],
  ['a password, beside a push address', [url(`me:${TOKEN}`), pushUrl('pusher')], FETCH, [`me:${TOKEN} a`]],
  ['a password for pushing', [url('me'), pushUrl(`pusher:${TOKEN}`)], PUSH, [`pusher:${TOKEN} a`]],
  ['a password for fetching only', [url(`me:${TOKEN}`), pushUrl('pusher')], PUSH, ['kept:by-the-helper a']],
  [
    'three push addresses',
    [plain, pushUrl(`one:${TOKEN}1`), pushUrl('two', 'b'), pushUrl(`three:${TOKEN}3`, 'c')],
    PUSH,
    [`one:${TOKEN}1 a`, 'kept:by-the-helper b', `three:${TOKEN}3 c`],
  ],
  ['a mirror', [url(`one:${TOKEN}1`), url(`two:${TOKEN}2`, 'b')], PUSH, [`one:${TOKEN}1 a`, `two:${TOKEN}2 b`]],
  ['a mirror, to fetch', [url(`one:${TOKEN}1`), url(`two:${TOKEN}2`, 'b')], FETCH, [`one:${TOKEN}1 a`]],
  ['insteadOf', [plain, `url.http://me:${TOKEN}@SITE/.insteadOf http://SITE/`], PUSH, [`me:${TOKEN} a`]],
  ['pushInsteadOf', [plain, `url.http://me:${TOKEN}@SITE/.pushInsteadOf http://SITE/`], PUSH, [`me:${TOKEN} a`]],
])(
  'a remote with %s signs in as git would, with no secret in an argument or a helper',
  async ([, settings, args, sent]) => {
    const clone = await cloneWith(settings)
    await (await clone.hidden(args)).attempt(args)
    expect([...clone.heard]).toEqual(sent)
    expect(clone.traced()).toContain('git-remote-http')
    expect(clone.traced() + clone.stored()).not.toContain(TOKEN)
  },
)

test('a forge’s token takes the place of the address’s own password, and is not stored', async () => {
  const clone = await cloneWith([url('me:stale')])
  await signedIn(await clone.hidden(FETCH), clone.url, { username: 'bot', password: TOKEN }).attempt(FETCH)
  expect([...clone.heard]).toEqual([`bot:${TOKEN} a`])
  expect(clone.traced() + clone.stored()).not.toContain(TOKEN)
})
