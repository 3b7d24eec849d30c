import type { Html, Nodes, PhrasingContent, Root, Text } from 'mdast'
import { findMentions, type Mention } from '../../protocol/mentions.ts'

const atSigns = (text: string) => Array.from(text.matchAll(/[@＠]/g), ({ index }) => index)

/** In chat a single newline is a line break. */
const lines = (value: string): PhrasingContent[] =>
  value
    .split('\n')
    .flatMap((line, index) => [...(index > 0 ? [{ type: 'break' as const }] : []), { type: 'text', value: line }])

const highlighted = (value: string): PhrasingContent => ({
  type: 'strong',
  data: { hName: 'mark' },
  children: [{ type: 'text', value }],
})

/** Escapes and indentation shift offsets between source and value, so at signs are matched by their order. */
function split({ value, position }: Text | Html, source: string, mentions: Map<number, Mention>): PhrasingContent[] {
  const start = position?.start.offset
  if (start === undefined) return lines(value)
  const inSource = atSigns(source.slice(start, position?.end.offset))
  const parts: PhrasingContent[][] = []
  let done = 0
  for (const [nth, at] of atSigns(value).entries()) {
    const mention = mentions.get(start + (inSource[nth] ?? Number.NaN))
    const written = mention && source.slice(mention.start, mention.end)
    if (!written || !value.startsWith(written, at)) continue
    parts.push(lines(value.slice(done, at)), [highlighted(written)])
    done = at + written.length
  }
  return [...parts, lines(value.slice(done))].flat()
}

/** A browser tab can crash on elements nested much deeper, so such a message is shown as plain text. */
const DEEPEST = 64

const HOLDS_BLOCKS = new Set(['root', 'blockquote', 'listItem', 'footnoteDefinition'])

/** Breaks lines, turns raw HTML into text, and marks the mentions of `handles`. */
export const remarkChat = (source: string, handles: string[]) => (root: Root) => {
  const known = findMentions(source).filter(({ handle }) => handles.includes(handle))
  const mentions = new Map(known.map((mention) => [mention.start, mention]))
  function reshape(node: Nodes, depth: number, parent?: Nodes): Nodes[] {
    if (depth > DEEPEST) throw new RangeError('The message is nested too deeply')
    if (node.type === 'text' || node.type === 'html') {
      const children = split(node, source, mentions)
      return HOLDS_BLOCKS.has(parent?.type ?? '') ? [{ type: 'paragraph', children }] : children
    }
    if ('children' in node)
      Object.assign(node, { children: node.children.flatMap((child) => reshape(child, depth + 1, node)) })
    return [node]
  }
  reshape(root, 0)
}
