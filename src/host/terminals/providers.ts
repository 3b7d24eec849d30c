import { ProblemError } from '../../protocol/problem.ts'
import { providers } from '../providers/index.ts'
import type { TerminalProvider } from '../providers/terminal-provider.ts'
import type { TerminalRecord } from './record.ts'
import { shell } from './shell.ts'

type Kind = Pick<TerminalRecord, 'provider' | 'inTask'>

export const isShell = ({ inTask }: Kind): boolean => inTask !== undefined && !inTask.spec

export async function terminalProviderOf(kind: Kind): Promise<TerminalProvider> {
  const provider = isShell(kind) ? shell : await providers[kind.provider].terminal?.()
  if (!provider) throw new ProblemError('terminalProviderUnfit')
  return provider
}
