// Fails if a folder under src is in an import circle with its siblings, at any depth. Types count too.
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { root } from './setup.js'

const IMPORT = /(?:\bfrom |\bimport\(?\s*)'(\.[^']+)'/g

const isSource = (path) => /\.tsx?$/.test(path) && !path.includes('.test.')

/** From each file or folder to the siblings that it imports, with one import that shows each. */
const edges = new Map()

for (const file of readdirSync(join(root, 'src'), { recursive: true }).filter(isSource)) {
  for (const [, specifier] of readFileSync(join(root, 'src', file), 'utf8').matchAll(IMPORT)) {
    const target = relative('.', join(dirname(file), specifier))
    const parts = [file.split(sep), target.split(sep)]
    const depth = parts[0].findIndex((part, index) => part !== parts[1][index]) + 1
    const [from, to] = parts.map((path) => path.slice(0, depth).join('/'))
    edges.set(from, (edges.get(from) ?? new Map()).set(to, `src/${file} imports src/${target}`))
  }
}

/** The imports along the shortest way from a folder back to itself, if there is one. */
function circleOf(folder) {
  const ways = new Map([[folder, []]])
  for (const [from, way] of ways) {
    for (const [to, line] of edges.get(from) ?? []) {
      if (to === folder) return [...way, line]
      if (!ways.has(to)) ways.set(to, [...way, line])
    }
  }
}

for (const folder of [...edges.keys()].filter((path) => !isSource(path))) {
  const circle = circleOf(folder)
  if (!circle) continue
  console.error(`src/${folder} is in an import circle:\n  ${circle.join('\n  ')}`)
  process.exitCode = 1
}
