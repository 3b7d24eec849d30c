import type { Problem } from '../../../protocol/problem.ts'
import { providerNames } from '../../../protocol/provider.ts'
import type { Product } from '../provider.ts'

/** Each agent has its own way to be installed and signed in. */
export const product: Product = { name: providerNames.acp, installCommand: '', signInCommand: '' }

export const caveats: Problem[] = [
  { code: 'acpAsksItself' },
  { code: 'acpUnconfined' },
  { code: 'acpPromptText' },
  { code: 'acpSubagents' },
  { code: 'acpRequests' },
  { code: 'acpSteering' },
  { code: 'acpResuming' },
  { code: 'acpCost' },
]
