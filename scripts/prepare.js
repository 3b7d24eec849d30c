// npm runs this before it packs Thorp or installs it from git.
import { existsSync, lstatSync, mkdirSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { build, install, root } from './setup.js'

/**
 * To build a package from git, npm runs an inner `npm install` in a temporary clone. Under `--global` that one is global
 * too, and links the clone into the place that the outer install is about to fill.
 */
function unlinkClone() {
  const { _PACOTE_NO_PREPARE_: inner, npm_config_global: isGlobal, npm_config_global_prefix: prefix } = process.env
  if (!inner || isGlobal !== 'true' || !prefix) return
  const place = join(prefix, 'lib/node_modules/thorp')
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return
  unlinkSync(place)
  mkdirSync(place)
}

if (!existsSync(`${root}node_modules/rolldown`)) install()
build()
unlinkClone()
