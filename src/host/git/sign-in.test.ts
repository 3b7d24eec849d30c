import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { bareHome, makeRepo, scratch } from '../../../test/support/scratch.ts'
import { createGit } from './git.ts'
import { openRepository } from './repository.ts'
import { withSecretHidden } from './sign-in.ts'

const TOKEN = 'made_up_'.repeat(5)

const PUSH = ['push', 'origin', 'HEAD:refs/heads/work']

test.for([
  ['a password', `me:it's%2F${TOKEN}`, `me:it's/${TOKEN}`],
  ['a token as the name', TOKEN, `${TOKEN}:`],
  ['only a name', 'me', 'me:from-the-helper'],
  ['a password, beside a push address', `me:${TOKEN}`, `me:${TOKEN}`, { pushurl: 'pusher' }],
  ['a password for pushing', 'me', `pusher:${TOKEN}`, { pushurl: `pusher:${TOKEN}`, args: PUSH }],
  ['a password for fetching only', `me:${TOKEN}`, 'pusher:from-the-helper', { pushurl: 'pusher', args: PUSH }],
])(
  'an address with %s signs in as git would, with no secret in any argument',
  async ([, written, sent, { pushurl, args = ['ls-remote', 'origin'] } = {}]) => {
    const { dir, remove } = scratch()
    onTestFinished(remove)
    const heard = []
    const server = createServer(({ headers: { authorization } }, response) => {
      if (authorization) heard.push(atob(authorization.slice('Basic '.length)))
      response.writeHead(401, { 'www-authenticate': 'Basic realm="Forge"' }).end()
    })
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => server.close())
    const { env } = bareHome(dir)
    const [root, trace] = [join(dir, 'repo'), join(dir, 'trace')]
    const urlOf = (user) => `http://${user}@127.0.0.1:${server.address().port}/a.git`
    const url = urlOf(written)
    const git = makeRepo(root, env)
    git('remote', 'add', 'origin', url)
    if (pushurl) git('config', 'remote.origin.pushurl', urlOf(pushurl))
    git('config', 'credential.helper', '!echo password=from-the-helper #')
    git('config', '--global', 'trace2.normalTarget', trace)

    const repository = await openRepository(createGit(env), { root, commonGitDir: join(root, '.git'), subfolder: '' })
    await (await withSecretHidden(repository, 'origin', url, args === PUSH)).attempt(args)
    expect(heard).toContain(sent)
    expect(readFileSync(trace, 'utf8')).toContain('git-remote-http')
    expect(readFileSync(trace, 'utf8')).not.toContain(TOKEN)
  },
)
