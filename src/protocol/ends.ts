// These limit memory, so they count UTF-16 units. For a limit in visible characters, use `cut` in text.ts.

const characterAt = (text: string, index: number) => new Intl.Segmenter().segment(text).containing(index)

/** The whole characters that fit in the first `max` units. */
export const head = (text: string, max: number): string =>
  text.length <= max ? text : text.slice(0, characterAt(text.slice(0, max + 2), max)?.index)

/** The whole characters that fit in the last `max` units. */
export function tail(text: string, max: number): string {
  const dropped = text.length > max && characterAt(text, text.length - max - 1)
  return dropped ? text.slice(dropped.index + dropped.segment.length) : text
}
