// An agent can write to its task's git directory, so Thorp never runs git on one: its configuration could name a
// program, and its alternates another repository. Its files are read and written as data, and no link in it is
// followed.
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { asLines } from '../git/git.ts'
import { entryAt, textAt } from '../os/paths.ts'

/** Object ids by the full name of their ref. */
export type RefMap = Map<string, string>

const ID = /^[0-9a-f]{40}(?:[0-9a-f]{24})?\b/
const REF_NAME = /^refs\/(?!.*(\.\.|\/\.|\/\/|@\{|\.lock(\/|$)|[./]$))[^\0- ~^:?*[\\\x7f]+$/

/** The path of `name`, if only real folders lead to it. */
export function pathInside(gitDir: string, name: string): string | undefined {
  let path = gitDir
  for (const part of name.split('/')) {
    if (!entryAt(path)?.isDirectory()) return undefined
    path = join(path, part)
  }
  return path
}

export function fileInside(gitDir: string, name: string): string | undefined {
  const path = pathInside(gitDir, name)
  return path && entryAt(path)?.isFile() ? path : undefined
}

export const readInside = (gitDir: string, name: string): string => textAt(fileInside(gitDir, name) ?? '')

export const idInside = (gitDir: string, name: string): string | undefined => ID.exec(readInside(gitDir, name))?.[0]

/** The names of the plain files below `folder`. */
export function listInside(gitDir: string, folder: string): string[] {
  const path = pathInside(gitDir, folder)
  if (!path || !entryAt(path)?.isDirectory()) return []
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? `${folder}/${entry.name}` : listInside(gitDir, `${folder}/${entry.name}`),
  )
}

/** Makes real folders that lead to `name`, in place of whatever else is there, and gives its path. */
export function makeWayTo(gitDir: string, name: string): string {
  let path = gitDir
  for (const part of name.split('/')) {
    if (!entryAt(path)?.isDirectory()) {
      rmSync(path, { force: true })
      mkdirSync(path)
    }
    path = join(path, part)
  }
  return path
}

export function removeInside(gitDir: string, ...names: string[]): void {
  for (const path of names.flatMap((name) => pathInside(gitDir, name) ?? []))
    rmSync(path, { recursive: true, force: true })
}

export function writeInside(gitDir: string, name: string, content: string | Buffer): void {
  const path = makeWayTo(gitDir, name)
  if (entryAt(path)?.isDirectory()) removeInside(gitDir, name)
  removeInside(gitDir, `${name}.lock`)
  writeFileSync(`${path}.lock`, content, { flag: 'wx' })
  renameSync(`${path}.lock`, path)
}

export function readRefMap(gitDir: string): RefMap {
  const packed = Array.from(readInside(gitDir, 'packed-refs').matchAll(/^(\w+) (.+)$/gm), ([, id, name]) => [name, id])
  const loose = listInside(gitDir, 'refs').map((name) => [name, readInside(gitDir, name)])
  const refs: RefMap = new Map()
  for (const [name = '', text = ''] of [...packed, ...loose]) {
    const id = ID.exec(text)?.[0]
    if (id && REF_NAME.test(name)) refs.set(name, id)
  }
  return refs
}

/** Replaces all refs. */
export function writeRefMap(gitDir: string, refs: RefMap): void {
  writeInside(gitDir, 'packed-refs', asLines(Array.from(refs, ([name, id]) => `${id} ${name}`)))
  removeInside(gitDir, 'refs')
  makeWayTo(gitDir, 'refs/heads/-')
}

/** The ref that HEAD names, if any, and its commit, if it has one. */
export function readHead(gitDir: string, refs: RefMap): { ref?: string; id?: string } {
  const ref = /^ref: (.+)/.exec(readInside(gitDir, 'HEAD'))?.[1]
  return { ref, id: ref ? refs.get(ref) : idInside(gitDir, 'HEAD') }
}

function readLog(gitDir: string, ref: string) {
  const entries = readInside(gitDir, `logs/${ref}`).matchAll(/^(\w+) (\w+) [^\t\n]*\t?(.*)$/gm)
  return Array.from(entries, ([, from = '', to = '', message = '']) => ({ from, to, message })).filter(
    ({ from, to }) => ID.test(from) && ID.test(to),
  )
}

/** The entries in the log of HEAD that make no commit. */
const ONLY_MOVES = /^(checkout|clone|reset)\b|^[^:]*\((start|finish|abort)\):|^(pull|merge)[^:]*: Fast-forward/

/** Where a stopped merge or rebase names the edits that it has put aside. */
const AUTOSTASHES = ['MERGE_AUTOSTASH', 'rebase-merge/autostash', 'rebase-apply/autostash']

/** What may hold work beside HEAD. Commits that were amended, reset or deleted with their branch are not among it. */
export function readSideTips(gitDir: string, refs: RefMap) {
  const log = readLog(gitDir, 'HEAD')
  const under = (pattern: RegExp) => [...refs].flatMap(([name, id]) => (pattern.test(name) ? id : []))
  const made = new Set(log.flatMap(({ to, message }) => (ONLY_MOVES.test(message) ? [] : to)))
  const detached = log.filter(({ from, message }) => message.startsWith(`checkout: moving from ${from} `))
  return {
    commits: [...under(/^refs\/(?!remotes\/|tags\/|stash$|bisect\/|original\/)/), ...detached.map(({ from }) => from)],
    stashes: [
      ...under(/^refs\/stash$/),
      ...readLog(gitDir, 'refs/stash').map(({ to }) => to),
      ...AUTOSTASHES.flatMap((name) => idInside(gitDir, name) ?? []),
    ],
    tags: under(/^refs\/tags\//),
    /** The commits that were made here. A tag on any other came with a fetch. */
    made,
    remotes: under(/^refs\/remotes\//).filter((id) => !made.has(id)),
  }
}

/** What a stopped agent's git leaves behind. */
export const UNFINISHED = [
  'MERGE_HEAD',
  'MERGE_MSG',
  'MERGE_MODE',
  'MERGE_AUTOSTASH',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
  'BISECT_LOG',
  'sequencer',
  'rebase-merge',
  'rebase-apply',
  'index.lock',
]
