import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { subcommandOf } from '../../src/cli/command.ts'
import { createProgram } from '../../src/cli/program.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))
const manual = readdirSync(join(root, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
const read = (page) => readFileSync(join(root, page), 'utf8')
const matches = (page, pattern) => Array.from(read(page).matchAll(pattern), ([, found]) => found)

globalThis.THORP_VERSION = 'test'
const program = createProgram({})
const flagsOf = ({ options }) => options.map(({ long }) => long)

const anchorsOf = (page) =>
  matches(page, /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#')
  const target = path ? join(dirname(page), path) : page
  return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor))
}

function isCall(line) {
  const words = line.replace(/"[^"]*"| # .*/g, '').split(/\s+/)
  let command = program
  while (command?.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) command = subcommandOf(command, words.shift())
  const flags = command && ['--help', ...flagsOf(program), ...flagsOf(command)]
  return command && words.every((word) => !/^--./.test(word) || flags.includes(word))
}

test.each(['README.md', 'CONTRIBUTING.md', ...manual])('%s has no dead link, command or option', (page) => {
  expect(matches(page, /\]\((?!https?:)(.*?)\)/g).filter((link) => !leadsSomewhere(page, link))).toEqual([])
  expect(matches(page, /(?:^|`|\$\()thorp ([^`|)\n]*)/gm).filter((line) => !isCall(line))).toEqual([])
})

test('the README lists every page', () => {
  expect(matches('README.md', /^\| \[.*?\]\((.*?)\)/gm).sort()).toEqual(manual.sort())
})
