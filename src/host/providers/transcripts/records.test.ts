import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rows } from '../../../../test/support/external-records.ts'
import { PROVIDERS } from '../../../../test/support/scenes.ts'
import { recordsOf } from '../../archive/catalog.ts'
import { emptyDigest, takeRow } from './digest.ts'
import { readRow } from './records.ts'

const DEEP = `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`

test.for(PROVIDERS)('a %s line that is torn, overwritten or nested without end breaks no reader', (provider) => {
  const read = (...parts) => readRow(recordsOf[provider], { bytes: Buffer.concat(parts) }, '/work')
  const lines = ['prompt', 'text', 'call', 'output'].flatMap((kind) =>
    rows[provider][kind]('a', '/').trim().split('\n'),
  )
  const property = fc.property(
    fc.constantFrom(...lines),
    fc.nat(400),
    fc.nat(9),
    fc.uint8Array(),
    (line, at, lost, junk) => {
      const bytes = Buffer.from(line)
      const row = read(bytes.subarray(0, at), junk, bytes.subarray(at + lost))
      takeRow(emptyDigest(), row, 0)
      expect(JSON.parse(JSON.stringify(row.events))).toEqual(row.events)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 1000 })

  for (const line of lines) {
    const deep = line.replace(/"(input|arguments)":/, `"input":${DEEP},"was":`)
    expect(read(Buffer.from(deep)).events).toEqual(deep === line ? read(Buffer.from(line)).events : [])
  }
})
