import { probe } from '../../environment/probe.ts'
import type { CliProvider } from '../provider.ts'
import { listChoices } from './choices.ts'
import { converse } from './conversation.ts'
import { findCodex } from './external/finder.ts'
import { isCodexLive } from './external/locks.ts'
import { records } from './external/records.ts'
import { fork } from './fork.ts'
import { plan } from './plan.ts'
import { KEY_VARIABLE, product } from './product.ts'
import { recordedCharges } from './recorded-charges.ts'
import { readUserConfig } from './user-config.ts'

export const codex: CliProvider = {
  ...product,
  executable: 'codex',
  // An older one does not say where a thread works, so Thorp could not tell that it is the worktree.
  oldestVersion: '0.154.0',
  updateCommand: `${product.installCommand}@latest`,
  keyVariable: KEY_VARIABLE,
  async signIn(cli) {
    // `login status` says "Not logged in" of a model provider that needs no login.
    if (!(await readUserConfig(cli)).needsSignIn) return 'other'
    const { ok, stdout, stderr } = await probe(cli.path, ['login', 'status'], cli.env)
    if (!ok) return null
    if (/ChatGPT/.test(stdout + stderr)) return 'subscription'
    return /API key/.test(stdout + stderr) ? 'key' : 'other'
  },
  takesKeyChoice: async (cli) => (await readUserConfig(cli)).takesKey,
  plan,
  converse,
  listChoices,
  terminal: async () => (await import('./terminal/index.ts')).codexTerminal,
  findExternal: findCodex,
  isLive: isCodexLive,
  fork,
  records,
  recordedCharges,
}
