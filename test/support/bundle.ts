import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'

const PTY = '@lydell/node-pty'
const built = {}

/** Writes one of the programs in `src` to `file`, and returns that path. Each is built once for a test file. */
export async function bundle(source, file) {
  built[source] ??= build({
    input: fileURLToPath(new URL(`../../src/${source}`, import.meta.url)),
    platform: 'node',
    external: [PTY],
    write: false,
    output: { paths: { [PTY]: createRequire(import.meta.url).resolve(PTY) }, codeSplitting: false },
  })
  writeFileSync(file, (await built[source]).output[0].code)
  return file
}
