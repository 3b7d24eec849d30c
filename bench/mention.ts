import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import { startThorp } from '../test/support/thorp.ts'
import { printRow, sample } from './report.ts'

/** Long enough for the last run's clean-up and the next spare worktree to be out of the way. */
const PAUSE_MS = 4000
/** A quick typist. */
const KEY_MS = 60

const HEADLESS = {
  claude: (prompt) => ['-p', prompt],
  codex: (prompt) => ['exec', prompt],
}

const sourceFiles = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      `src/part${i % 200}/file${i}.ts`,
      `export const value${i} = ${i}\n`.repeat(30),
    ]),
  )

/** The time from sending a mention to its first model request, through each interface, beside doing it by hand. */
export async function benchMention(browser, { provider, files, samples }) {
  const thorp = await startThorp()
  const page = await browser.newPage()
  try {
    const { api, env, models } = thorp
    const repo = thorp.makeRepo({ files: sourceFiles(files) })
    await api.channels.create({ name: 'bench', repo: repo.path })
    await api.agents.add({ channel: 'bench', provider })
    await page.goto((await api.auth.link({ path: '/channels/bench' })).url)
    const composer = page.getByRole('textbox', { name: /^Message #/ })

    /** `send` gets the prompt. It may give its own starting time, if it has something to do before that. */
    const timed =
      (send, { before = async () => {} } = {}) =>
      async () => {
        await before()
        await sleep(PAUSE_MS)
        let arrive
        const arrived = new Promise((resolve) => (arrive = resolve))
        // The model holds its answer for a moment, so that the rest of the run does not overlap the measurement.
        const marker = models.script([({ at }) => sleep(50, { text: 'Done' }).finally(() => arrive(at))])
        const start = performance.now()
        const ownStart = await send(`fix the retry limit ${marker}`)
        const ms = (await arrived) - (typeof ownStart === 'number' ? ownStart : start)
        for (const { id } of await api.runs.list({})) await api.runs.wait({ id })
        return ms
      }

    const headless = (cwd, prompt) =>
      execa(provider, HEADLESS[provider](prompt), { cwd, env, extendEnv: false, stdin: 'ignore' })
    const fromCli = (prompt) => thorp.cli('post', 'bench', `@${provider} ${prompt}`, '--wait')
    let made = 0

    const ms = await sample(
      {
        cold: timed((prompt) => headless(repo.path, prompt)),
        byHand: timed(async (prompt) => {
          const worktree = join(thorp.dir, `by-hand-${++made}`)
          repo.git('worktree', 'add', '-q', '-b', `by-hand-${made}`, worktree)
          await headless(worktree, prompt)
        }),
        composer: timed(async (prompt) => {
          await composer.pressSequentially(`@${provider} ${prompt}`, { delay: KEY_MS })
          await page.evaluate(() =>
            addEventListener('keydown', () => (window.sentAt = Date.now()), { capture: true, once: true }),
          )
          await composer.press('Enter')
          await page.getByText(prompt).last().waitFor()
          return (await page.evaluate(() => window.sentAt)) - (Date.now() - performance.now())
        }),
        api: timed((prompt) => api.messages.post({ channel: 'bench', text: `@${provider} ${prompt}` })),
        cli: timed(fromCli),
        // A restart drops the CLI that was started early, as some idle minutes do.
        idleCli: timed(fromCli, {
          async before() {
            await sleep(PAUSE_MS)
            await thorp.kill('SIGTERM')
            await thorp.start()
          },
        }),
      },
      samples,
    )

    const large = files >= 10_000
    const baseline = large ? ['by hand', ms.byHand] : [`cold ${provider}`, ms.cold]
    const name = (how) => `Mention to model, ${provider}, ${files.toLocaleString('en')} files, ${how}`
    printRow(name('composer'), ms.composer, baseline, large ? 1 / 8 : 1 / 2)
    printRow(name('API'), ms.api, baseline)
    printRow(name('CLI'), ms.cli, baseline, large ? 1 / 4 : 0)
    printRow(name('CLI after a long idle'), ms.idleCli, baseline, large ? 1 / 4 : 0)
  } finally {
    await page.context().close()
    await thorp.close()
  }
}
