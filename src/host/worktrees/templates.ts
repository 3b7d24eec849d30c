// A template holds the packages of one state of an install's inputs, for worktrees to copy. It is made in a folder that has
// only those inputs, so nothing in it can come from the project's sources, and no agent ever works there.
import { mkdirSync, readlinkSync, renameSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { readFile, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, join, relative } from 'node:path'
import { toProblem } from '../../protocol/problem.ts'
import { projectEnv } from '../environment/project-env.ts'
import { findIn, foldersOf } from '../environment/variables.ts'
import { rawList, readable } from '../git/git.ts'
import { homeOf, type Repository } from '../git/repository.ts'
import { entryAt, realOf, stampOf, textAt } from '../os/paths.ts'
import type { Context } from './context.ts'
import { copyInto, restore } from './copy.ts'
import {
  deleteFiles,
  discardWorktree,
  findFiles,
  gitIn,
  newWorktree,
  privateFileOf,
  runTool,
  writtenSinceSetup,
} from './folder.ts'
import { findInstall, type Install } from './installers.ts'
import type { Template, Worktree } from './records.ts'
import { copyIncluded, markSetUp, runSetup } from './setup.ts'
import { digest } from './table.ts'

/** The variables that can change what is installed. Others differ with each terminal that Thorp is started from. */
const INSTALL_VARIABLES = /^(CI|C(C|XX|FLAGS)|(NODE|NPM|PNPM|COREPACK|UV|PIP|PYTHON|PYENV|ASDF|MISE)\w*)$/i
const VERSION_SETTINGS = ['.tool-versions', '.config/mise/config.toml']
const SYMLINK = '120000'
/** Past this many changes, a new copy is quicker than mending one. */
const MOST_RESTORED = 1000
/** File times move in steps, and a write within the step of a mark must still count as later. */
const CLOCK_STEP_MS = 20

/** An install at one commit. */
export interface Recipe extends Install {
  /** The same for all installs that give the same packages. */
  key: string
  commit: string
  /** Raw paths. */
  inputs: string[]
  included: Worktree['included']
}

export type Templated = Worktree & { template: Template }

/** Undefined unless the setup command begins with an install whose inputs are all known. */
export async function recipeOf(
  context: Context,
  { git, root, subfolder }: Repository,
  setup: string,
  commit: string,
  allIncluded: Worktree['included'],
): Promise<Recipe | undefined> {
  const install = findInstall(setup, subfolder)
  if (!install) return undefined
  const { installer, command, folder } = install
  const [listing, env] = await Promise.all([
    git.fields(['ls-tree', '-r', '-z', '--full-tree', commit]),
    projectEnv(context.env, join(root, subfolder), context.signal),
  ])
  const pathOf = (entry: string) => entry.slice(entry.indexOf('\t') + 1)
  const entries = listing.filter((entry) => installer.inputs.test(pathOf(entry)))
  const inputs = entries.map(pathOf)
  if (installer.lockFile && !inputs.map(readable).includes(join(folder, installer.lockFile))) return undefined
  if (entries.some((entry) => entry.startsWith(SYMLINK))) return undefined

  const included = Object.fromEntries(Object.entries(allIncluded).filter(([path]) => installer.inputs.test(path)))
  const names = [...installer.programs, ...command.split(' ', 1)]
  const programs = await Promise.all(names.map((name) => findIn(foldersOf(env.PATH), name)))
  const settings = [...installer.settings, ...VERSION_SETTINGS].map((path) => join(homeOf(env), path))
  const state = [
    [command, folder, entries, included],
    [...programs, ...settings].map((path) => path && stampOf(realOf(path))),
    Object.entries(env)
      .filter(([name]) => INSTALL_VARIABLES.test(name))
      .sort(),
    installer.floats && new Date().toDateString(),
  ]
  return { ...install, key: digest(JSON.stringify(state)), commit, inputs, included }
}

/** The files and links that name the template's own folder, as the programs of a Python environment do. */
async function namingFolder(context: Context, { path }: Worktree, folders: string[]): Promise<string[] | null> {
  // Python corrects the path in a compiled file as it loads that.
  const args = ['-rlF', '--null', '--exclude=*.pyc', '--', basename(path), ...folders]
  const [{ code, stdout }, links] = await Promise.all([
    runTool(context, 'grep', args, path),
    findFiles(context, path, folders, '-lname', `*${basename(path)}*`),
  ])
  const files = stdout.toString().split('\0').slice(0, -1)
  for (const file of files) if ((await readFile(join(path, file))).includes(0)) return null
  return code === 0 || code === 1 ? [...files, ...links] : null
}

async function install(context: Context, repository: Repository, worktree: Worktree, recipe: Recipe) {
  const git = gitIn(context, repository, worktree)
  await git.text(['read-tree', recipe.commit])
  await git.text(['checkout-index', '-u', '-z', '--stdin'], { input: rawList(recipe.inputs) })
  await copyIncluded(context, worktree, recipe.included)
  const cwd = join(worktree.path, recipe.folder)
  const left = await recipe.installer.install(
    {
      inputs: recipe.inputs.map((raw) => relative(recipe.folder, readable(raw))),
      read: (path) => textAt(join(cwd, path)),
      run: (script) => runSetup(context, worktree, script, cwd),
    },
    recipe.command,
  )
  if (!left) return null
  const [others, edited] = await Promise.all([
    git.fields(['ls-files', '-z', '--others', '--directory']),
    git.fields(['diff-files', '-z', '--name-only', '--diff-filter=M']),
  ])
  const folders = others.map((raw) => readable(raw).replace(/\/$/, '')).filter((path) => !(path in recipe.included))
  const holdsPackages = (path: string) =>
    basename(path) === 'node_modules' || entryAt(join(worktree.path, path, 'pyvenv.cfg'))
  if (edited.length > 0 || folders.length === 0 || !folders.every(holdsPackages)) return null
  const relocated = await namingFolder(context, worktree, folders)
  return relocated && { folders, relocated, rest: recipe.withOnly(left) }
}

async function relocate(template: Templated, worktree: Worktree): Promise<void> {
  const renamed = (text: string) => text.replaceAll(basename(template.path), basename(worktree.path))
  for (const path of template.template.relocated) {
    const [from, to] = [join(template.path, path), join(worktree.path, path)]
    const entry = entryAt(from)
    await rm(to)
    if (entry?.isSymbolicLink()) symlinkSync(renamed(readlinkSync(from)), to)
    else await writeFile(to, renamed(await readFile(from, 'latin1')), { encoding: 'latin1', mode: entry?.mode })
  }
}

/** Takes the packages of a spare that is given up, and undoes what was written in them. False if that cannot be done. */
async function takeOver(context: Context, template: Templated, spare: Worktree, worktree: Worktree): Promise<boolean> {
  const { folders } = template.template
  const mark = privateFileOf(context, spare, '.copied')
  if (textAt(mark) !== template.path || !folders.every((it) => entryAt(join(spare.path, it))?.isDirectory()))
    return false
  const written = await findFiles(context, spare.path, folders, '-cnewer', mark)
  if (written.length > MOST_RESTORED) return false
  for (const folder of folders) {
    renameSync(join(spare.path, folder), join(worktree.path, folder))
    await restore(context, template.path, worktree.path, folder, written)
  }
  return true
}

/** Keeps the latest template of each source. */
export function createTemplates(shared: Context) {
  const { worktrees } = shared.records
  const making = new Map<string, { lowPriority?: boolean; made: Promise<Templated | null> }>()
  /** The recipes of which no template can be made. */
  const unfit = new Set<string>()
  const failed = new Set<string>()
  const of = (sourceKey: string) =>
    worktrees.all().filter((it): it is Templated => it.role === 'template' && it.sourceKey === sourceKey)
  const find = (sourceKey: string, { key }: Recipe) => of(sourceKey).find(({ installKey }) => installKey === key)

  async function make(context: Context, repository: Repository, sourceKey: string, recipe: Recipe) {
    const worktree = { ...newWorktree(context, repository, sourceKey, recipe.commit), installKey: recipe.key }
    let template: Template | null = null
    try {
      mkdirSync(worktree.path)
      template = await install(context, repository, worktree, recipe)
    } catch (error) {
      await discardWorktree(shared, worktree)
      // Otherwise the setup command itself may do better, or say what is wrong.
      if (context.signal.aborted || toProblem(error).code === 'setupTimedOut') throw error
      failed.add(recipe.key)
      return null
    }
    const earlier = find(sourceKey, recipe)
    if (!template) unfit.add(recipe.key)
    if (earlier || !template) return discardWorktree(shared, worktree).then(() => earlier ?? null)
    markSetUp(context, worktree)
    const outdated = of(sourceKey)
    const made: Templated = { ...worktree, template, role: 'template', usedAt: Date.now() }
    worktrees.put(made.path, made)
    for (const other of outdated) await discardWorktree(shared, other)
    return made
  }

  /** Work that somebody waits for does not wait for work at low priority. */
  function get(context: Context, repository: Repository, sourceKey: string, recipe: Recipe) {
    const known = find(sourceKey, recipe)
    if (known) return worktrees.put(known.path, { ...known, usedAt: Date.now() }) as Templated
    if (unfit.has(recipe.key)) return null
    const { lowPriority } = context
    const key = `${sourceKey} ${recipe.key}`
    const underWay = making.get(key)
    if (underWay && (lowPriority || !underWay.lowPriority)) return underWay.made
    const made: Promise<Templated | null> = make(context, repository, sourceKey, recipe).finally(
      () => making.get(key)?.made === made && making.delete(key),
    )
    making.set(key, { lowPriority, made })
    return made
  }

  async function fill(context: Context, template: Templated, worktree: Worktree, spare?: Worktree): Promise<void> {
    const { folders } = template.template
    if (!(spare && (await takeOver(context, template, spare, worktree))))
      for (const it of folders) await copyInto(context, [join(template.path, it)], dirname(join(worktree.path, it)))
    await relocate(template, worktree)
    // Asked last, so that it also covers the time of the copy.
    const written = await writtenSinceSetup(context, template, folders)
    if (written.length > 0 || !worktrees.peek(template.path)) throw new Error('The template has changed.')
    const [mark, time] = [privateFileOf(context, worktree, '.copied'), new Date(Date.now() - CLOCK_STEP_MS)]
    writeFileSync(mark, template.path)
    utimesSync(mark, time, time)
  }

  return {
    /** The setup command itself has worked. So if the template's install failed, that was not for want of a network. */
    worksWithout({ key }: Recipe): void {
      if (failed.delete(key)) unfit.add(key)
    },

    /**
     * Gives a new worktree the recipe's packages, taking those of an outdated `spare` if it can. Returns what is left of
     * the setup command, or null if all of it has to run.
     */
    async apply(context: Context, repository: Repository, recipe: Recipe, worktree: Worktree, spare?: Worktree) {
      const template = await get(context, repository, worktree.sourceKey, recipe)
      if (!template) return null
      const places = template.template.folders.map((folder) => join(worktree.path, folder))
      if (places.some((place) => entryAt(place))) return null
      context.report?.({ stage: 'copying', output: '' })
      try {
        await fill(context, template, worktree, spare)
        return template.template.rest
      } catch {
        context.signal.throwIfAborted()
        if (worktrees.peek(template.path)) await discardWorktree(shared, template)
        await deleteFiles(context, ...places)
        return null
      }
    },
  }
}

export type Templates = ReturnType<typeof createTemplates>
