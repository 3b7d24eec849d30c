import { hash } from 'node:crypto'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** The conversations that one hub's runs have had. A hub that this machine has joined may resume no others. */
export function openConversations(stateDir: string) {
  const dir = join(stateDir, 'conversations')
  const fileOf = (providerSessionId: string) => join(dir, hash('sha256', providerSessionId))

  return {
    has: (providerSessionId: string) => existsSync(fileOf(providerSessionId)),
    add(providerSessionId: string) {
      mkdirSync(dir, { recursive: true, mode: 0o700 })
      writeFileSync(fileOf(providerSessionId), '')
    },
  }
}

export type Conversations = ReturnType<typeof openConversations>
