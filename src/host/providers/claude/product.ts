import { providerNames } from '../../../protocol/provider.ts'
import type { Product } from '../provider.ts'

export const product: Product = {
  name: providerNames.claude,
  installCommand: 'npm install -g @anthropic-ai/claude-code',
  signInCommand: 'claude auth login',
}

export const KEY_VARIABLE = 'ANTHROPIC_API_KEY'
