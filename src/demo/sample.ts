/** The files of a small library that delivers webhooks. */
export const postbox: Record<string, string> = {
  'README.md': `# postbox

Delivers webhooks, and tries again when the other side does not recieve them.

\`\`\`js
import { deliver } from 'postbox'

await deliver('https://example.com/hooks', { event: 'order.paid' })
\`\`\`

Run the tests with \`node --test\`.
`,
  'TODO.md': `# To do

- Sign each delivery
`,
  'package.json': `{
  "name": "postbox",
  "version": "0.3.0",
  "type": "module",
  "exports": "./src/deliver.js",
  "scripts": { "test": "node --test" }
}
`,
  'src/deliver.js': `import { retry } from './retry.js'

export function deliver(url, event) {
  return retry(async () => {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(event),
    })
    if (!response.ok) throw new Error(\`\${url} answered \${response.status}\`)
  })
}
`,
  'src/retry.js': `import { setTimeout as sleep } from 'node:timers/promises'

export const MAX_ATTEMPTS = 3

export async function retry(action, pauseMs = 500) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action()
    } catch (error) {
      if (attempt === MAX_ATTEMPTS) throw error
      await sleep(pauseMs * 2 ** (attempt - 1))
    }
  }
}
`,
  'test/retry.test.js': `import assert from 'node:assert/strict'
import { mock, test } from 'node:test'
import { MAX_ATTEMPTS, retry } from '../src/retry.js'

test('gives the first result', async () => {
  assert.equal(await retry(async () => 'sent'), 'sent')
})

test('gives up after the last attempt', async () => {
  const action = mock.fn(() => Promise.reject(new Error('down')))
  await assert.rejects(retry(action, 0), /down/)
  assert.equal(action.mock.callCount(), MAX_ATTEMPTS)
})
`,
}
