// A shape's doc comment is also its description in openapi.json. The built program carries neither.
import { isContractProcedure } from '@orpc/contract'
import { parseSync, runnerImport, Visitor } from 'vite'
import * as z from 'zod'
import { root } from '../setup.js'

/** What was said of each group of calls. */
export const groupComments = new Map()

function described(description, value, isNamed) {
  if (isContractProcedure(value)) return value.route({ description })
  // A named shape is referred to by its identity, which `describe` does not keep.
  if (value instanceof z.ZodType) return (isNamed ? z.lazy(() => value) : value).describe(description)
  groupComments.set(value, description)
  return value
}

/** Passes each constant, field and member of a list that has a doc comment through `described`. */
function transform(code, file) {
  const { program, comments } = parseSync(file, code)
  const edits = []
  function describe(node, value, label = '') {
    const comment = comments.findLast(({ end }) => end <= node.start)
    if (!comment?.value.startsWith('*') || code.slice(comment.end, node.start).trim()) return
    const description = JSON.stringify(comment.value.replace(/^\s*\* ?/gm, '').trim())
    const isNamed = value.type === 'Identifier' && /^[A-Z]/.test(value.name) && node.type === 'Property'
    edits.push([value.start, `${label}described(${description}, `], [value.end, `, ${isNamed})`])
  }
  new Visitor({
    Property(node) {
      if (!node.method) describe(node, node.value, node.shorthand ? `${node.key.name}: ` : '')
    },
    ArrayExpression: ({ elements }) => elements.map((element) => element && describe(element, element)),
  }).visit(program)
  for (const statement of program.body) {
    const value = (statement.declaration ?? statement).declarations?.[0].init
    if (value) describe(statement, value)
  }
  return edits.sort(([a], [b]) => b - a).reduce((all, [at, text]) => all.slice(0, at) + text + all.slice(at), code)
}

/** All that the protocol exports, with its comments as descriptions. */
export async function importProtocol() {
  globalThis.described = described
  const plugin = {
    name: 'comments',
    enforce: 'pre',
    resolveId: (id) => (id === 'protocol' ? id : null),
    load: (id) =>
      id === 'protocol'
        ? "export default import.meta.glob(['/src/protocol/*.ts', '!**/*.test.ts'], { eager: true })"
        : null,
    transform: { filter: { id: /\/src\/protocol\/.*\.ts$/ }, handler: transform },
  }
  const { module } = await runnerImport('protocol', { root, plugins: [plugin] })
  return Object.assign({}, ...Object.values(module.default))
}
