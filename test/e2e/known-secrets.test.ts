import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { gate, PROVIDERS, reply, scene } from '../support/scenes.ts'
import { writeFiles } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

const DEPLOY_TOKEN = 'made-up-deploy-token-4711'
const STRIPE_KEY = 'made-up-stripe-key-0815'

test.for(PROVIDERS)(
  'what %s streams, prints and copies of a secret reaches no reader and no remote, across a restart without it',
  async (provider) => {
    const thorp = await startThorp({ env: { DEPLOY_TOKEN } })
    onTestFinished(() => thorp.close())
    const repo = thorp.makeRepo({ files: { '.gitignore': '.env\n', '.worktreeinclude': '.env\n' } })
    writeFiles(repo.path, { '.env': `PORT=3000\nSTRIPE_KEY=${STRIPE_KEY}\n` })
    const here = await scene(thorp, provider, { repo, permissions: 'run' })

    const [midway, atEnd] = [gate(), gate()]
    const text = `The token is ${DEPLOY_TOKEN}, as you can see.`
    let sent = ''
    function onPiece(piece) {
      sent += piece
      if (sent === text) return atEnd.step()
      if (sent.includes('deploy')) return midway.step()
    }
    const shell = 'sed -i.bak s/3000/3001/ .env; env | grep DEPLOY > debug.txt; cat .env debug.txt'
    const mention = await here.mention([{ text, onPiece, shell }, reply(`Done with ${STRIPE_KEY}`)])
    const typed = async () => (await mention.now()).session?.typing
    await midway.reached
    await expect.poll(typed).toBe('The token is ')

    await thorp.kill()
    delete thorp.env.DEPLOY_TOKEN
    rmSync(join(repo.path, '.env'))
    await thorp.start()
    midway.open()
    await expect.poll(typed).toMatch(/^The token is \[DEPLOY_TOKEN\], as you/)
    atEnd.open()

    const run = await mention.ended()
    expect(run.publication).toMatchObject({
      state: 'held',
      findings: [
        { kind: 'secret', path: '.env.bak', note: 'STRIPE_KEY' },
        { kind: 'secret', path: 'debug.txt', note: 'DEPLOY_TOKEN' },
      ],
    })
    expect(repo.git('ls-remote', '--heads', 'origin', run.branch)).toBe('')
    const [diff, transcript] = await Promise.all([thorp.api.runs.diff(run), thorp.api.runs.transcript(run)])
    expect(diff.patch).toContain('+PORT=3000\n+STRIPE_KEY=[STRIPE_KEY]\n')
    expect(JSON.stringify(transcript)).toContain('PORT=3001\\nSTRIPE_KEY=[STRIPE_KEY]\\nDEPLOY_TOKEN=[DEPLOY_TOKEN]')
    expect(JSON.stringify([run, diff, transcript, await here.history()])).not.toContain('made-up')
  },
)
