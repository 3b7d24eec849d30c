import { expect, test } from 'vitest'
import { COSTLY_TEXTS } from '../support/costly-texts.ts'
import { button, message, useApp } from './app.ts'

const start = useApp()

test('the costliest texts are shown whole, and what stands beside them keeps its form', async () => {
  const { page, enter, post } = await start()
  await enter()
  const texts = {
    ...COSTLY_TEXTS,
    code: `\`\`\`markdown\n${'[a]('.repeat(4900)}\n\`\`\``,
    paragraphs: `${'*'.repeat(900)}a${'*'.repeat(900)}\n\n`.repeat(50),
  }
  const began = performance.now()
  for (const [kind, text] of Object.entries(texts)) {
    await post(`**About ${kind}**\n\n${text}\n\nThe end of ${kind}`)
    const row = message(page, `About ${kind}`)
    await button(row, 'Show the whole message').dispatchEvent('click')
    await row.getByText(`The end of ${kind}`).waitFor()
    expect(await row.locator('strong').first().textContent()).toBe(`About ${kind}`)
    console.log(kind, Math.round(performance.now() - began))
    if (kind === 'quotes') await page.screenshot({ path: '/var/tmp/shots/input-costly.png' }) //TMP
  }
  // Parsed in one piece, several of them take minutes each.
  expect(performance.now() - began).toBeLessThan(100_000)
})
