// What the person has told Thorp of each repository on this machine. It holds for every hub and channel.
import { join } from 'node:path'
import { readJsonFile } from '../../system/json-file.ts'
import { replaceFile } from '../../system/replace-file.ts'

interface Choices {
  /** Whether runs load its hooks, servers and settings. */
  trusted: boolean
  /** The ignored files that each worktree gets, besides those that `.worktreeinclude` names. */
  included: string[]
}

export const choicesFileIn = (privateDir: string): string => join(privateDir, 'repositories.json')

const readAll = (privateDir: string) => readJsonFile<Record<string, Choices>>(choicesFileIn(privateDir)) ?? {}

export const choicesFor = (privateDir: string, root: string): Choices =>
  readAll(privateDir)[root] ?? { trusted: false, included: [] }

export function saveChoices(privateDir: string, root: string, changed: Partial<Choices>): void {
  const all = { ...readAll(privateDir), [root]: { ...choicesFor(privateDir, root), ...changed } }
  replaceFile(choicesFileIn(privateDir), `${JSON.stringify(all, null, 2)}\n`)
}
