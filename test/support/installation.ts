import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { BUILT } from './thorp.ts'

/** Installs the built Thorp in `folder` as a build with other facts, such as `builtAt`, and gives its entry. */
export function installBuild(folder, facts) {
  const dist = join(folder, 'dist')
  cpSync(dirname(BUILT), dist, { recursive: true })
  const [modules] = /^.*\/node_modules/.exec(createRequire(BUILT).resolve('@lydell/node-pty'))
  symlinkSync(modules, join(folder, 'node_modules'))
  const file = join(dist, 'build.json')
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...facts }))
  return join(dist, 'thorp.js')
}
