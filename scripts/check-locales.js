import { execFile } from 'node:child_process'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { promisify } from 'node:util'

const tsc = join(createRequire(import.meta.url).resolve('typescript/package.json'), '../bin/tsc')

/** A Vite plugin that fails the build when `locales/check.ts` finds a translation that differs from English. */
export function checkLocales() {
  return {
    name: 'check-locales',
    async buildStart() {
      const project = join(this.environment.config.root, 'locales')
      await promisify(execFile)(process.execPath, [tsc, '-p', project]).catch(({ stdout, message }) =>
        this.error(`The translations differ from English; see src/web/locales/README.md.\n${stdout || message}`),
      )
    },
  }
}
