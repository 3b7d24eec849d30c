import { toJsxRuntime } from 'hast-util-to-jsx-runtime'
import { common, createLowlight } from 'lowlight'
import type { ReactNode } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'

const lowlight = createLowlight(common)

export const highlight = (code: string, language: string): ReactNode =>
  lowlight.registered(language) ? toJsxRuntime(lowlight.highlight(language, code), { Fragment, jsx, jsxs }) : code

export interface Token {
  /** Where it starts in its line. */
  at: number
  text: string
  className?: string
}

/** Each line's tokens; no lines for a language that is not known. */
export function highlightLines(code: string, language: string): Token[][] {
  if (!lowlight.registered(language)) return []
  let line: Token[] = []
  const lines = [line]
  function add(node: ReturnType<typeof lowlight.highlight>['children'][number], className?: string) {
    if (node.type === 'element')
      for (const child of node.children) add(child, (node.properties.className as string[]).join(' '))
    if (node.type !== 'text') return
    for (const [index, text] of node.value.split('\n').entries()) {
      if (index > 0) {
        line = []
        lines.push(line)
      }
      const before = line.at(-1)
      if (text) line.push({ at: before ? before.at + before.text.length : 0, text, className })
    }
  }
  for (const node of lowlight.highlight(language, code).children) add(node)
  return lines
}
