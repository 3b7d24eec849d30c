import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import Module, { createRequire } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { replaceFile } from '../system/replace-file.ts'

/** By then a chunk has been used, so the functions that this compiled are saved too. */
const SAVE_AFTER_MS = 3000

/**
 * Keeps what V8 makes of the program's chunks in `dir`, which takes a third off every later start.
 * Node does this itself only from version 22. A chunk's name holds a hash of its content, so no entry can be stale.
 */
export function cacheCode(entry: string, dir: string): void {
  const chunks = join(dirname(entry), 'chunks')
  const nameOf = (file: string) => `${basename(file)}.${process.version}-${process.arch}`
  const { extensions } = createRequire(entry)
  const load = extensions['.js']

  extensions['.js'] = (module, filename) => {
    if (dirname(filename) !== chunks) return load(module, filename)
    const cache = join(dir, nameOf(filename))
    const cachedData = existsSync(cache) ? readFileSync(cache) : undefined
    const script = new Script(Module.wrap(`${readFileSync(filename, 'utf8')}\n`), { filename, cachedData })
    if (!cachedData || script.cachedDataRejected) {
      // Without the cache, as on a full disk, a start is only slower.
      setTimeout(() => save(cache, script).catch(() => {}), SAVE_AFTER_MS).unref()
    }
    script.runInThisContext()(module.exports, createRequire(filename), module, filename, chunks)
  }

  async function save(cache: string, script: Script) {
    if (!existsSync(dir)) mkdirSync(dir, { mode: 0o700 })
    const current = (await readdir(chunks)).map(nameOf)
    const isOld = (name: string) => !current.some((start) => name.startsWith(start))
    for (const name of (await readdir(dir)).filter(isOld)) await rm(join(dir, name), { force: true })
    // V8 does not check what it is given, so a power cut must leave no half-written entry.
    replaceFile(cache, script.createCachedData(), { flush: true })
  }
}
