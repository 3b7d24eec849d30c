import { setTimeout as sleep } from 'node:timers/promises'
import { untilQuiet } from './machine.ts'

/** A quick typist. */
const KEY_MS = 60

export const sourceFiles = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      `src/part${i % 200}/file${i}.ts`,
      `export const value${i} = ${i}\n`.repeat(30),
    ]),
  )

/**
 * A measure of the time until the model gets the prompt that `send` is given.
 * `send` may give its own starting time, if it has something to do before that.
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
    const ownStart = await send(`fix the retry limit ${marker}`)
    return (await arrived) - (typeof ownStart === 'number' ? ownStart : start)
  }

/** A new channel with one agent, and a measure for each way to mention it. */
export async function channelWith(thorp, page, { name: channel, repo, ...agent }) {
  const { api } = thorp
  await api.channels.create({ name: channel, repo: repo.path })
  const { handle } = await api.agents.add({ channel, ...agent })

  const mention = (send) =>
    untilModel(thorp, async (prompt) => {
      const start = await send(`@${handle} ${prompt}`)
      const [{ id }] = await api.runs.list({ channel, limit: 1 })
      const { problem } = await api.runs.wait({ id })
      if (problem) throw new Error(`The run failed: ${JSON.stringify(problem)}`)
      return start
    })

  async function type(text) {
    const composer = page.getByRole('textbox', { name: /^Message #/ })
    await composer.pressSequentially(text, { delay: KEY_MS })
    await page.evaluate(() =>
      addEventListener('keydown', () => (window.sentAt = performance.timeOrigin + performance.now()), {
        capture: true,
        once: true,
      }),
    )
    const posted = page.waitForResponse('**/api/messages/post')
    await composer.press('Enter')
    await posted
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
