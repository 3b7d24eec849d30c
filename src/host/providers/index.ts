import type { ProviderId } from '../../protocol/provider.ts'
import { acp } from './acp/index.ts'
import { claude } from './claude/index.ts'
import { codex } from './codex/index.ts'
import type { Provider } from './provider.ts'

export const providers = { claude, codex, acp } satisfies Record<ProviderId, Provider>
