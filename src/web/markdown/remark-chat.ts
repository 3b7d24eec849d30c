import type { Html, Nodes, PhrasingContent, Root, Text } from 'mdast'
import { limits } from '../../protocol/limits.ts'
import { findMentions, type Mention } from '../../protocol/mentions.ts'
import type { Named } from '../../protocol/people-names.ts'

/** Whose mentions are marked: these agents', and those of the `people` whose ids are in `notified`. */
export interface Names {
  handles: string[]
  people?: Named[]
  notified?: string[]
}

const atSigns = (text: string) => Array.from(text.matchAll(/[@＠]/g), ({ index }) => index)

/** In chat a single newline is a line break. */
const lines = (value: string): PhrasingContent[] =>
  value
    .split('\n')
    .flatMap((line, index) => [...(index > 0 ? [{ type: 'break' as const }] : []), { type: 'text', value: line }])

const highlighted = (value: string, { person }: Mention): PhrasingContent => ({
  type: 'strong',
  data: { hName: 'mark', hProperties: { className: person && ['person'] } },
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
    if (!mention || !written || at < done || !value.startsWith(written, at)) continue
    parts.push(lines(value.slice(done, at)), [highlighted(written, mention)])
    done = at + written.length
  }
  return [...parts, lines(value.slice(done))].flat()
}

const HOLDS_BLOCKS = new Set(['root', 'blockquote', 'listItem', 'footnoteDefinition'])

/** The indexes of the lines that Markdown would add to a quote although they have no `>`. */
function lazyLines(node: Nodes, lines: string[]): number[] {
  if (node.type !== 'blockquote')
    return 'children' in node ? node.children.flatMap((child) => lazyLines(child, lines)) : []
  const { start = { line: 0 }, end = start } = node.position ?? {}
  const quoted = (index: number) => index < start.line || /^\s*>/.test(lines[index] ?? '')
  const later = Array.from({ length: end.line - start.line }, (_, n) => start.line + n)
  return later.filter((index) => !quoted(index) && quoted(index - 1))
}

/** Ends each quote at its last `>` line, as the reader of mentions does, and then reshapes the text for chat. */
export function remarkChat(this: { parse(source: string): unknown }, { source, ...names }: Names & { source: string }) {
  return (root: Root) => {
    const lines = source.split(/\r\n?|\n/)
    const lazy = new Set(lazyLines(root, lines))
    if (lazy.size === 0) return forChat(root, source, names)
    const parted = lines.map((line, index) => (lazy.has(index) ? `\n${line}` : line)).join('\n')
    return forChat(this.parse(parted) as Root, parted, names)
  }
}

/** Breaks lines, turns raw HTML into text, and marks the mentions. */
function forChat(root: Root, source: string, { handles, people, notified }: Names) {
  const known = findMentions(source, handles, people).filter(({ handle, person }) =>
    person ? notified?.includes(person.id) : handles.includes(handle),
  )
  const mentions = new Map(known.map((mention) => [mention.start, mention]))
  function reshape(node: Nodes, depth: number, parent?: Nodes): Nodes[] {
    // A browser tab can crash on elements nested much deeper.
    if (depth > limits.markdownDepth) throw new RangeError('The message is nested too deeply')
    if (node.type === 'text' || node.type === 'html') {
      const children = split(node, source, mentions)
      return HOLDS_BLOCKS.has(parent?.type ?? '') ? [{ type: 'paragraph', children }] : children
    }
    if ('children' in node)
      Object.assign(node, { children: node.children.flatMap((child) => reshape(child, depth + 1, node)) })
    return [node]
  }
  reshape(root, 0)
  return root
}
