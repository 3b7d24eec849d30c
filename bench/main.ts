import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { startBrowser } from '../test/support/browser.ts'
import { benchMention } from './mention.ts'
import { printHeading } from './report.ts'

const { values } = parseArgs({
  options: {
    provider: { type: 'string', multiple: true, default: ['claude', 'codex'] },
    files: { type: 'string', multiple: true, default: ['20000', '200'] },
    samples: { type: 'string', default: '5' },
  },
})
const samples = Number(values.samples)

console.log(`Medians of ${samples}, with an instant model, on ${cpus().length} cores of ${cpus()[0]?.model}.\n`)
printHeading()
const browser = await startBrowser()
try {
  for (const provider of values.provider) {
    for (const files of values.files) await benchMention(browser, { provider, files: Number(files), samples })
  }
} finally {
  await browser.close()
}
