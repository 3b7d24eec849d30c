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

test.for([
  ['a password', `me:it's%2F${TOKEN}`, `me:it's/${TOKEN}`],
  ['a token as the name', TOKEN, `${TOKEN}:`],
  ['only a name', 'me', 'me:from-the-helper'],
])('an address with %s signs in as git would, with no secret in any argument', async ([, written, sent]) => {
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
  const url = `http://${written}@127.0.0.1:${server.address().port}/a.git`
  const git = makeRepo(root, env)
  git('remote', 'add', 'origin', url)
  git('config', 'credential.helper', '!echo password=from-the-helper #')
  git('config', '--global', 'trace2.normalTarget', trace)

  const repository = await openRepository(createGit(env), { root, commonGitDir: join(root, '.git'), subfolder: '' })
  await withSecretHidden(repository, 'origin', url).attempt(['ls-remote', 'origin'])
  expect(heard).toContain(sent)
  expect(readFileSync(trace, 'utf8')).toContain('git-remote-http')
  expect(readFileSync(trace, 'utf8')).not.toContain(TOKEN)
})
