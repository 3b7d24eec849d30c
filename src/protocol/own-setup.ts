import { findMentions } from './mentions.ts'
import type { Choices, Invocation } from './own-setup-shapes.ts'
import type { ProviderId } from './provider.ts'

export type * from './own-setup-shapes.ts'

/** What each CLI writes before a skill's name. */
export const skillSigns: Partial<Record<ProviderId, string>> = { claude: '/', codex: '$' }

/** Where a message's own words begin, after the handles that it starts with. */
export function startOfWords(text: string): number {
  const pastBlanks = (at: number) => at + (/^[\s,:、：]*/.exec(text.slice(at))?.[0].length ?? 0)
  return findMentions(text).reduce((at, { start, end }) => (start === at ? pastBlanks(end) : at), pastBlanks(0))
}

/** The skill that a message starts with, in this provider's syntax. A file path does not count. */
export function invocationIn(text: string, provider: ProviderId): Invocation | undefined {
  const [, word = '', args = ''] = /^(\S+)(.*)$/s.exec(text.slice(startOfWords(text))) ?? []
  const [, sign, name] = /^(.)([\p{L}\p{N}_][\p{L}\p{N}_:.-]*)$/u.exec(word.normalize('NFKC')) ?? []
  return name && sign === skillSigns[provider] ? { name, args: args.trim() } : undefined
}

/** The one of these names that a person means, whatever its letter case. */
export const nameAmong = (names: string[], typed: string): string | undefined =>
  names.find((name) => name === typed) ?? names.find((name) => name.toLowerCase() === typed.toLowerCase())

const findModel = ({ models }: Choices, typed: string) =>
  models.find(({ id, aliases }) => nameAmong([id, ...aliases], typed))

/** The efforts of a model, or of any if it is not on the list. */
export function effortsOf(choices: Choices, model: string | null | undefined): string[] {
  return findModel(choices, model ?? '')?.efforts ?? [...new Set(choices.models.flatMap(({ efforts }) => efforts))]
}
