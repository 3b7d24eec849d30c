// npm runs this before it packs Thorp or installs it from git.
import { existsSync } from 'node:fs'
import { build, install, root } from './setup.js'

if (!existsSync(`${root}node_modules/rolldown`)) install()
build()
