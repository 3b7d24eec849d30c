import { ProblemError } from '../../protocol/problem.ts'
import type { ProviderId } from '../../protocol/provider.ts'
import { providers } from '../providers/index.ts'
import type { TerminalProvider } from '../providers/terminal-provider.ts'

export async function terminalProviderOf(id: ProviderId): Promise<TerminalProvider> {
  const provider = await providers[id].terminal?.()
  if (!provider) throw new ProblemError('terminalProviderUnfit')
  return provider
}
