import { setTimeout as sleep } from 'node:timers/promises'
import { untilQuiet } from './machine.ts'

/** A quick typist. */
const KEY_MS = 60
/** A run that has not reached the model by then is asked what became of it. */
const LONGEST_MS = 20_000

export const sourceFiles = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      `src/part${i % 200}/file${i}.ts`,
      `export const value${i} = ${i}\n`.repeat(30),
    ]),
  )

/**
 * A measure of the time until the model gets the prompt that `send` is given.
 * `send` may give its own starting time, if it has something to do before that. It is also given that arrival to
 * wait for, so that its further steps take no time from the measure.
 */
export const untilModel =
  ({ dir, models }, send) =>
  async () => {
    await untilQuiet(dir)
    let arrive
    const arrived = new Promise((resolve) => (arrive = resolve))
    // The model holds its answer for a moment, so that the rest of the run does not overlap the measurement.
    const marker = models.script([({ at }) => sleep(50, { text: 'Done' }).finally(() => arrive(at))])
    const start = performance.now()
    const ownStart = await send(`fix the retry limit ${marker}`, arrived)
    return (await arrived) - (typeof ownStart === 'number' ? ownStart : start)
  }

/** A new channel with one agent, and a measure for each way to mention it. */
export async function channelWith(thorp, page, { name: channel, repo, ...agent }) {
  const { api } = thorp
  await api.channels.create({ name: channel, repo: repo.path })
  const { handle } = await api.agents.add({ channel, ...agent })

  const mention = (send) =>
    untilModel(thorp, async (prompt, arrived) => {
      const over = Promise.race([arrived, sleep(LONGEST_MS, undefined, { ref: false })])
      const start = await send(`@${handle} ${prompt}`, over)
      await over
      const [{ id }] = await api.runs.list({ channel, limit: 1 })
      const { problem, noSandbox } = await api.runs.wait({ id })
      // Without a sandbox it would not be the default level that is measured.
      if (problem ?? noSandbox) throw new Error(`The run failed: ${JSON.stringify(problem ?? noSandbox)}`)
      return start
    })

  async function type(text, over) {
    const composer = page.getByRole('textbox', { name: /^Message #/ })
    await composer.pressSequentially(text, { delay: KEY_MS })
    await page.evaluate(() =>
      addEventListener('keydown', () => (window.sentAt = performance.timeOrigin + performance.now()), {
        capture: true,
        once: true,
      }),
    )
    await sleep(KEY_MS)
    await page.keyboard.press('Enter')
    await over
    return (await page.evaluate(() => window.sentAt)) - performance.timeOrigin
  }

  return {
    async composer() {
      await page.goto((await api.auth.link({ path: `/channels/${channel}` })).url)
      const ms = await mention(type)()
      // The other ways are measured with no app open.
      await page.goto('about:blank')
      return ms
    },
    api: mention((text) => api.messages.post({ channel, text })),
    cli: mention((text) => thorp.cli('post', channel, text, '--wait')),
  }
}
