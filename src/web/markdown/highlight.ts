import { toJsxRuntime } from 'hast-util-to-jsx-runtime'
import bash from 'highlight.js/lib/languages/bash'
import css from 'highlight.js/lib/languages/css'
import diff from 'highlight.js/lib/languages/diff'
import go from 'highlight.js/lib/languages/go'
import javascript from 'highlight.js/lib/languages/javascript'
import json from 'highlight.js/lib/languages/json'
import markdown from 'highlight.js/lib/languages/markdown'
import python from 'highlight.js/lib/languages/python'
import rust from 'highlight.js/lib/languages/rust'
import typescript from 'highlight.js/lib/languages/typescript'
import xml from 'highlight.js/lib/languages/xml'
import yaml from 'highlight.js/lib/languages/yaml'
import { createLowlight } from 'lowlight'
import type { ReactNode } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'

const lowlight = createLowlight({
  bash,
  css,
  diff,
  go,
  javascript,
  json,
  markdown,
  python,
  rust,
  typescript,
  xml,
  yaml,
})

/** The other languages weigh more than these together, so they come only when one may be wanted. */
export async function loadLanguages(names: string[]): Promise<void> {
  if (names.every((name) => lowlight.registered(name)) || lowlight.registered('java')) return
  lowlight.register((await import('./more-languages.ts')).common)
}

/** Highlighting takes time quadratic in a line's length, or worse. */
const LONGEST_LINE = 1000

const canHighlight = (code: string, language: string) =>
  lowlight.registered(language) && code.split('\n').every((line) => line.length <= LONGEST_LINE)

export const highlight = (code: string, language: string): ReactNode =>
  canHighlight(code, language) ? toJsxRuntime(lowlight.highlight(language, code), { Fragment, jsx, jsxs }) : code

export interface Token {
  /** Where it starts in its line. */
  at: number
  text: string
  className?: string
}

/** Each line's tokens; no lines for code that stays plain. */
export function highlightLines(code: string, language: string): Token[][] {
  if (!canHighlight(code, language)) return []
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
