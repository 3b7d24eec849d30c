// Vendors' formats drift, so each field is read by itself and a wrong type counts as absent.

export type Json = Record<string, unknown>

export const asObject = (value: unknown): Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Json) : {}

export const asText = (value: unknown): string => (typeof value === 'string' ? value : '')

export const asNumber = (value: unknown): number => (typeof value === 'number' ? value : 0)

export const asObjects = (value: unknown): Json[] => (Array.isArray(value) ? value.map(asObject) : [])

export function parseObject(text: string): Json {
  try {
    return asObject(JSON.parse(text))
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
