// npm runs this before it packs Thorp or installs it from git.
import { existsSync, lstatSync, readdirSync, renameSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { build, install, root } from './setup.js'

/**
 * To build a package from git, npm runs an inner `npm install` in a temporary clone. Under `--global` that one is global
 * too: it moves aside the folder that the outer install is filling, and puts a link to the clone there. This undoes it.
 */
function restoreGlobalFolder() {
  const { _PACOTE_NO_PREPARE_: inner, npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env
  if (!inner || isGlobal !== 'true' || !prefix) return
  const modules = join(prefix, 'lib/node_modules')
  const place = join(modules, 'thorp')
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return
  const aside = readdirSync(modules).find((name) => name.startsWith('.thorp-'))
  if (!aside) return
  unlinkSync(place)
  renameSync(join(modules, aside), place)
}

restoreGlobalFolder()
if (!existsSync(`${root}node_modules/rolldown`)) install()
build()
