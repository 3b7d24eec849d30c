// Claude Code finds the worktree's instructions by itself. These are the ones that it would find only in the checkout.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { isUnder, realOf } from '../../os/paths.ts'
import type { Place } from '../../sandbox/confinement.ts'
import { checkoutFolderOf, filesIn, foldersDownTo, isFolder } from '../own-setup/checkout.ts'
import { readInside } from '../read-inside.ts'

const IMPORT_DEPTH = 4
const CODE = /```[\s\S]*?```|`[^`\n]*`/g

const rulesIn = (folder: string) =>
  filesIn(join(folder, 'rules')).flatMap((file) => (file.endsWith('.md') ? [join(folder, 'rules', file)] : []))

const isFile = (path: string) => existsSync(path) && !isFolder(path)

const filesFor = (folder: string) =>
  [
    ...['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'].map((name) => join(folder, name)),
    ...rulesIn(join(folder, '.claude')),
  ].filter(isFile)

/** The person's files in their own folder, such as `~/.claude`. */
export const personalInstructions = (own: string): string[] => [join(own, 'CLAUDE.md'), ...rulesIn(own)].filter(isFile)

/** Those above the checkout, and those in it that the worktree lacks, as it does the ones that git ignores. */
export function checkoutInstructions(place: Place, isTrusted: boolean): string[] {
  const { root, worktree } = place
  const isMissing = (path: string) => !existsSync(join(worktree, relative(root, path)))
  const inside = foldersDownTo(checkoutFolderOf(place), root).flatMap(filesFor).filter(isMissing)
  return [
    ...foldersDownTo(dirname(root), '/').flatMap(filesFor),
    ...inside.filter((path) => isTrusted || isUnder(root, realOf(path))),
  ]
}

export const instructionsInWorktree = ({ cwd, worktree }: Place): string[] =>
  foldersDownTo(cwd, worktree).flatMap(filesFor)

/** These files as one text, each followed by those that it imports with `@path`. `bound` keeps a file's imports in a folder. */
export function joinInstructions(paths: string[], home: string, bound: (path: string) => string): string {
  const seen = new Set<string>()
  function read(path: string, inside: string, depth: number): string[] {
    const real = realOf(path)
    if (seen.has(real) || !isFile(path) || !isUnder(inside, real) || depth > IMPORT_DEPTH) return []
    seen.add(real)
    const text = readFileSync(path, 'utf8')
    const imports = [...text.replace(CODE, '').matchAll(/(?:^|\s)@((?:\\ |\S)+)/g)].map(([, name = '']) =>
      resolve(dirname(real), name.replaceAll('\\ ', ' ').replace(/^~(?=\/)/, home)),
    )
    return [`Instructions, from ${path}:\n\n${text}`, ...imports.flatMap((it) => read(it, inside, depth + 1))]
  }
  return paths.flatMap((path) => read(path, bound(path), 0)).join('\n\n')
}

/** The AGENTS.md of each folder that has no CLAUDE.md. Claude Code takes them only in a project that has none at all. */
export async function agentsFiles({ cwd, worktree }: Place): Promise<string[]> {
  async function fileOf(folder: string) {
    const [own, nested, agents] = await Promise.all(
      ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].map((name) => readInside(worktree, join(folder, name))),
    )
    return own === null && nested === null && agents
      ? `Project instructions, from ${folder}/AGENTS.md:\n\n${agents}`
      : ''
  }
  return Promise.all(foldersDownTo(cwd, worktree).map(fileOf))
}
