import { ProblemError } from '../../protocol/problem.ts'
import type { ProviderId } from '../../protocol/provider.ts'
import { claudeTerminal } from '../providers/claude/terminal/index.ts'
import { codexTerminal } from '../providers/codex/terminal/index.ts'
import type { TerminalProvider } from './provider.ts'

const known: Partial<Record<ProviderId, TerminalProvider>> = { claude: claudeTerminal, codex: codexTerminal }

export function terminalProviderOf(id: ProviderId): TerminalProvider {
  const provider = known[id]
  if (!provider) throw new ProblemError('terminalProviderUnfit')
  return provider
}
