import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { buildIn } from './build.ts'
import type { Home } from './home.ts'

// A server loads code, starts keepers and serves the app for as long as it runs, while a rebuild or an upgrade
// replaces the installed files. So it runs from a copy of its build in the data folder.

/** Another start may be making the same copy, so nothing appears under its final name before it is complete. */
function place(path: string, make: (path: string) => void): void {
  const partial = `${path}.${process.pid}`
  make(partial)
  renameSync(partial, path)
}

/** Sizes are compared at every start, which also mends a copy that a power cut has left incomplete. */
function copyFolder(from: string, to: string): void {
  mkdirSync(to, { recursive: true, mode: 0o700 })
  for (const name of readdirSync(from)) {
    const [source, target] = [`${from}/${name}`, `${to}/${name}`]
    const stats = statSync(source)
    if (stats.isDirectory()) copyFolder(source, target)
    else if (stats.size !== statSync(target, { throwIfNoEntry: false })?.size)
      place(target, (partial) => copyFileSync(source, partial))
  }
}

/**
 * Native packages are large, so they are linked instead of copied. The link is to the entry file, as Node cannot read a
 * package's exports under a path with a backslash.
 */
function linkPackage(name: string, dist: string, copy: string): void {
  const installed = createRequire(join(dist, 'thorp.js')).resolve(name)
  const link = join(copy, 'node_modules', `${name}.js`)
  if (existsSync(link) && readlinkSync(link) === installed) return
  mkdirSync(dirname(link), { recursive: true })
  place(link, (partial) => symlinkSync(installed, partial))
}

/** The folder that a server of the build in `dist` runs from. */
export function copyProgram(dist: string, home: Home): string {
  const { builtAt, packages } = buildIn(dist)
  const copy = join(home.code, String(builtAt))
  try {
    if (existsSync(copy) && realpathSync(copy) === dist) return dist
    mkdirSync(home.root, { recursive: true })
    copyFolder(dist, copy)
    for (const name of packages) linkPackage(name, dist, copy)
    return realpathSync(copy)
  } catch (error) {
    // On a full disk Thorp must still start, as it is what can make room.
    console.error(`Thorp runs from ${dist}, so stop it before an upgrade. It could not copy that: ${error}`)
    if ((error as NodeJS.ErrnoException).code === 'ENOSPC') rmSync(copy, { recursive: true, force: true })
    return dist
  }
}

/** The last build before this one stays, as sessions that it started may still need its programs. */
export async function removeOldCopies(dist: string, home: Home): Promise<void> {
  const own = String(buildIn(dist).builtAt)
  const others = (await readdir(home.code).catch(() => [])).filter((name) => name !== own)
  const last = String(Math.max(...others.map(Number).filter(Boolean)))
  for (const name of others) if (name !== last) await rm(join(home.code, name), { recursive: true, force: true })
}
