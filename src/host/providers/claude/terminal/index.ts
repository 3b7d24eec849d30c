import type { TerminalProvider } from '../../terminal-provider.ts'
import { product } from '../product.ts'
import { converse } from './conversation.ts'
import { plan } from './plan.ts'
import { watch } from './watch.ts'

export const claudeTerminal: TerminalProvider = {
  ...product,
  plan,
  converse,
  watch,
  unknownConversation: /No conversation found/i,
  trustDeclined: /folder isn.t trusted/i,
}
