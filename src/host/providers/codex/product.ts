import { providerNames } from '../../../protocol/provider.ts'
import type { Product } from '../provider.ts'

export const product: Product = {
  name: providerNames.codex,
  installCommand: 'npm install -g @openai/codex',
  signInCommand: 'codex login',
}

export const KEY_VARIABLE = 'OPENAI_API_KEY'

/** The model provider that Thorp defines for one thread when the key in the environment is to pay. */
export const KEY_PROVIDER = 'thorp-key'

/** The name of a run's permission profile. */
export const PROFILE = 'thorp'
