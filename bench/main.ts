import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { startBrowser } from '../test/support/browser.ts'
import { benchExternal } from './external.ts'
import { benchFootprint } from './footprint.ts'
import { benchMention } from './mention.ts'
import { benchMessages } from './messages.ts'
import { printHeading } from './report.ts'
import { benchTerminal } from './terminal.ts'
import { benchVillage } from './village.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    provider: { type: 'string', multiple: true, default: ['claude', 'codex'] },
    files: { type: 'string', multiple: true, default: ['20000', '200'] },
    samples: { type: 'string', default: '5' },
  },
})
const samples = Number(values.samples)

async function withBrowser(work) {
  const browser = await startBrowser()
  await work(browser).finally(browser.close)
}

const parts = {
  mention: () =>
    withBrowser(async (browser) => {
      for (const provider of values.provider) {
        for (const files of values.files) await benchMention(browser, { provider, files: Number(files), samples })
      }
    }),
  messages: () => benchMessages({ samples }),
  footprint: () => benchFootprint({ samples }),
  terminal: () => benchTerminal({ samples }),
  external: () => benchExternal({ samples }),
  village: () => withBrowser((browser) => benchVillage(browser, { samples })),
}

const chosen = positionals.length > 0 ? positionals : Object.keys(parts)
if (chosen.some((name) => !(name in parts))) throw new Error(`Choose from ${Object.keys(parts).join(', ')}.`)
console.log(`Medians of ${samples}, with an instant model, on ${cpus().length} cores of ${cpus()[0]?.model}.\n`)
printHeading()
for (const name of chosen) await parts[name]()
