import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import which from 'which'
import { reply } from '../support/scenes.ts'
import { BUILT, startThorp } from '../support/thorp.ts'

test('the examples of the API’s page run, and print what their comments say', async ({ skip }) => {
  const tools = ['curl', 'jq'].map((name) => [name, which.sync(name, { nothrow: true })])
  skip(
    tools.some(([, path]) => !path),
    'curl and jq are not both installed',
  )
  const thorp = await startThorp()
  onTestFinished(() => thorp.close())
  for (const [name, path] of tools) symlinkSync(path, join(thorp.bin, name))
  writeFileSync(join(thorp.bin, 'thorp'), `#!/bin/sh\nexec node '${BUILT}' "$@"\n`, { mode: 0o755 })
  await thorp.api.channels.create({ name: 'work', repo: thorp.makeRepo().path })
  await thorp.api.agents.add({ channel: 'work', provider: 'claude' })

  const page = readFileSync(new URL('../../docs/api.md', import.meta.url), 'utf8')
  const script = Array.from(page.matchAll(/^```sh\n(.*?)^```$/gms), ([, block]) => block)
    .join('')
    .replace('say hello', `say hello ${thorp.models.script([reply('Hello.')])}`)
  const { stdout } = await execa('bash', ['-eo', 'pipefail', '-c', script], {
    cwd: thorp.dir,
    env: thorp.env,
    extendEnv: false,
    stdin: 'ignore',
  })
  expect(stdout.split('\n')).toEqual(Array.from(script.matchAll(/^# (.*)$/gm), ([, line]) => line))
})
