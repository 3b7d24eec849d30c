import type { TerminalProvider } from '../../terminal-provider.ts'
import { product } from '../product.ts'
import { converse } from './conversation.ts'
import { plan } from './plan.ts'

export const codexTerminal: TerminalProvider = {
  ...product,
  plan,
  converse,
  unknownConversation: /No saved session found|no rollout found/i,
}
