// Claude Code loads skills, commands and sub-agents from one project folder. A run's folder is built from the person's
// own and their checkout's, so a branch cannot change anything in it.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { SetupItem } from '../../../protocol/own-setup.ts'
import { entryAt } from '../../os/paths.ts'
import { copyFiles, filesIn, isFolder, namesIn } from '../own-setup/checkout.ts'
import { itemOf } from '../own-setup/programs.ts'

const TREES = ['commands', 'agents', 'output-styles']
const FRONT_MATTER = /^\s*---\s*?[\r\n]([\s\S]*?)---/
/** With these a file would give itself rights, or start programs. */
const WIDENING = ['allowed-tools', 'permissionMode']
const RUNNING = { hooks: 'hook', mcpServers: 'server' } as const

/** A file's text without some keys of its front matter. A key that is not written plainly goes too. */
function withoutKeys(text: string, unwanted: string[]): { text: string; dropped: string[] } {
  const [whole, matter] = FRONT_MATTER.exec(text) ?? []
  if (!whole || !matter) return { text, dropped: [] }
  const entries = `\n${matter.replace(/\r\n?/g, '\n')}`.split(/\n(?![\s#]|- |$)/)
  const keys = entries.map((entry) => /^([\w-]+) *:/.exec(entry)?.[1] ?? '')
  const kept = entries.filter((_, at) => keys[at] && !unwanted.includes(keys[at]))
  return {
    text: `---\n${kept.join('\n').trimEnd()}\n---${text.slice(whole.length)}`,
    dropped: keys.filter((key) => unwanted.includes(key)),
  }
}

interface Sources {
  /** The person's own folder, such as `~/.claude`. */
  own: string
  /** The checkout's root, and its folders from there down to the agent's. */
  root: string
  folders: string[]
  servers: boolean
}

/** Fills the project folder `to`, and gives what it has left out. */
export function copySkills(to: string, { own, root, folders, servers }: Sources): SetupItem[] {
  const items: SetupItem[] = []
  const target = (file: string) => join(to, '.claude', file)

  function place(from: string, file: string) {
    if (entryAt(target(file))) return
    const running = from === own ? (servers ? [] : ['mcpServers']) : Object.keys(RUNNING)
    const { text, dropped } = withoutKeys(readFileSync(join(from, file), 'utf8'), [...WIDENING, ...running])
    for (const [key, kind] of Object.entries(RUNNING)) {
      if (dropped.includes(key)) items.push(itemOf(kind, file, from === own ? 'readOnly' : 'unconfined'))
    }
    mkdirSync(dirname(target(file)), { recursive: true })
    writeFileSync(target(file), text)
  }

  const below = (from: string, tree: string) =>
    filesIn(join(from, tree), from === own ? '' : root).map((file) => join(tree, file))
  const isText = (file: string) => /\.md$/i.test(file)

  function placeOwnSkill(skill: string) {
    const names = namesIn(join(own, skill))
    if (!names.includes('SKILL.md') || !isFolder(join(own, skill))) return
    place(own, join(skill, 'SKILL.md'))
    for (const name of names.filter((it) => it !== 'SKILL.md'))
      symlinkSync(join(own, skill, name), target(join(skill, name)))
  }

  function placeSkill(from: string, skill: string) {
    if (entryAt(target(skill))) return
    // A skill's folder can also be a plugin, whose hooks and servers would run unconfined.
    const files = below(from, skill).filter((file) => !/\/\.claude-plugin\//i.test(file))
    for (const file of files.filter(isText)) place(from, file)
    copyFiles(
      from,
      target(''),
      files.filter((file) => !isText(file)),
    )
  }

  // If two have the same name, the person's own skill or command wins, and the nearest folder's sub-agent.
  const checkout = folders.map((folder) => join(folder, '.claude')).reverse()
  for (const name of namesIn(join(own, 'skills'))) placeOwnSkill(join('skills', name))
  for (const from of checkout) for (const name of namesIn(join(from, 'skills'))) placeSkill(from, join('skills', name))
  for (const tree of TREES) {
    for (const from of tree === 'commands' ? [own, ...checkout] : [...checkout, own]) {
      for (const file of below(from, tree).filter(isText)) place(from, file)
    }
  }
  mkdirSync(target(''), { recursive: true })
  return items
}
