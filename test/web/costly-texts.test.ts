import { expect, test } from 'vitest'
import { COSTLY_TEXTS } from '../support/costly-texts.ts'
import { button, message, useApp } from './app.ts'

const start = useApp({ scripted: true })

test('the costliest texts are shown whole, and what stands beside them keeps its form', async () => {
  const { page, enter, post } = await start()
  await enter()
  const { lists, images, emphasis, addresses, marks, kerning } = COSTLY_TEXTS
  // Parsed or drawn without care, these take minutes.
  const texts = {
    lists,
    images,
    emphasis,
    addresses,
    marks,
    kerning,
    code: `\`\`\`markdown\n${'[a]('.repeat(4900)}\n\`\`\``,
    paragraphs: `${'*a_ '.repeat(450)}\n\n`.repeat(50),
  }
  for (const [kind, text] of Object.entries(texts)) {
    await post(`**About ${kind}**\n\n${text}\n\nThe end of ${kind}`)
    const row = message(page, `About ${kind}`)
    await button(row, 'Show the whole message').dispatchEvent('click')
    await row.getByText(`The end of ${kind}`).waitFor()
    expect(await row.locator('strong').first().textContent()).toBe(`About ${kind}`)
  }
})

test('a message stays unfolded once the reader has left and come back', async () => {
  const { page, enter, post } = await start()
  await enter()
  await post(`${'A line of a log. '.repeat(600)}\n\nThe last line`)
  await button(page, 'Show the whole message').click()
  await page.getByRole('link', { name: 'Desk' }).click()
  await page.getByRole('heading', { name: 'Desk' }).waitFor()
  await page.getByRole('link', { name: 'general' }).click()
  await page.getByText('The last line').waitFor()
  expect(await button(page, 'Show the whole message').count()).toBe(0)
})
