// Vendors' formats drift, so each field is read by itself and a wrong type counts as absent.
import { nestsTooDeep } from '../../protocol/nesting.ts'

export type Json = Record<string, unknown>

export const asObject = (value: unknown): Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Json) : {}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : '')

export const asTexts = (value: unknown): string[] =>
  Array.isArray(value) ? value.filter((it) => typeof it === 'string') : []

export const asNumber = (value: unknown): number => (Number.isFinite(value) ? (value as number) : 0)

export const asObjects = (value: unknown): Json[] => (Array.isArray(value) ? value.map(asObject) : [])

/** Empty for anything but an object that is safe to walk. */
export function parseObject(text: string): Json {
  try {
    const value = JSON.parse(text)
    return nestsTooDeep(value) ? {} : asObject(value)
  } catch {
    return {}
  }
}

/** The text of a string, or of a list of content blocks. */
export const textOfBlocks = (content: unknown): string =>
  asText(content) ||
  asObjects(content)
    .map(({ text }) => asText(text))
    .filter(Boolean)
    .join('\n')
