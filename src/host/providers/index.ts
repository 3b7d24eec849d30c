import type { ProviderId } from '../../protocol/provider.ts'
import { claude } from './claude/index.ts'
import { codex } from './codex/index.ts'
import type { Provider } from './provider.ts'

export const providers: Record<ProviderId, Provider> = { claude, codex }
