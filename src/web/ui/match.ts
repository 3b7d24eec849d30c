/** Text as it is compared with what someone types: without case, width, Latin accents or a leading sign. */
export const folded = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .trim()
    .replace(/^[#@]/, '')

/** How well a name fits what was typed: 0 is not at all, 4 exactly. */
export function fit(name: string, typed: string) {
  const [text, query] = [folded(name), folded(typed)]
  if (text === query) return 4
  if (text.startsWith(query)) return 3
  const words = query.split(/\s+/)
  if (!words.every((word) => text.includes(word))) return 0
  return text.split(/[\s._#@-]+/).some((part) => part.startsWith(words[0] ?? '')) ? 2 : 1
}
