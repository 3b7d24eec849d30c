import { probe } from '../../environment/probe.ts'
import { parseObject } from '../json.ts'
import type { CliProvider } from '../provider.ts'
import { listChoices } from './choices.ts'
import { readConnection } from './connection.ts'
import { converse } from './conversation.ts'
import { findClaude, isClaudeLive } from './external/finder.ts'
import { records } from './external/records.ts'
import { fork } from './fork.ts'
import { plan } from './plan.ts'
import { KEY_VARIABLE, product } from './product.ts'
import { recordedCharges } from './recorded-charges.ts'

export const claude: CliProvider = {
  ...product,
  executable: 'claude',
  // An older one has no `--project-config-root`, and would take its hooks from the agent's branch.
  oldestVersion: '2.1.275',
  updateCommand: 'claude update',
  keyVariable: KEY_VARIABLE,
  async signIn({ path, env }) {
    const { loggedIn, authMethod, apiKeySource } = parseObject((await probe(path, ['auth', 'status'], env)).stdout)
    if (!loggedIn) return null
    if (authMethod === 'third_party' || env.ANTHROPIC_AUTH_TOKEN) return 'other'
    return apiKeySource ? 'key' : 'subscription'
  },
  async takesKeyChoice(cli) {
    const { env, hasGateway } = await readConnection(cli)
    return !(hasGateway && env[KEY_VARIABLE])
  },
  plan,
  converse,
  listChoices,
  terminal: async () => (await import('./terminal/index.ts')).claudeTerminal,
  findExternal: findClaude,
  isLive: isClaudeLive,
  fork,
  records,
  recordedCharges,
}
