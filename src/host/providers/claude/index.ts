import { probe } from '../../environment/probe.ts'
import { parseObject } from '../json.ts'
import type { CliProvider } from '../provider.ts'
import { converse } from './conversation.ts'
import { plan } from './plan.ts'
import { KEY_VARIABLE, product } from './product.ts'

export const claude: CliProvider = {
  ...product,
  executable: 'claude',
  keyVariable: KEY_VARIABLE,
  async signIn({ path, env }) {
    const { loggedIn, authMethod, apiKeySource } = parseObject((await probe(path, ['auth', 'status'], env)).stdout)
    if (!loggedIn) return null
    if (authMethod === 'third_party' || env.ANTHROPIC_AUTH_TOKEN) return 'other'
    return apiKeySource ? 'key' : 'subscription'
  },
  plan,
  converse,
}
