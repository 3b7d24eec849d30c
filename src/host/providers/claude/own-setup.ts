// The person's own set-up, as flags, settings and files for a run. Claude Code reads only these copies, never the
// originals.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { quote } from 'shlex'
import { levelOf } from '../../../protocol/policy.ts'
import { isUnder, realOf } from '../../os/paths.ts'
import type { Place } from '../../sandbox/confinement.ts'
import { asObject, asText, type Json } from '../json.ts'
import { checkoutFolderOf, foldersDownTo, namesIn } from '../own-setup/checkout.ts'
import { copyScripts, itemOf, mayRunUnprompted } from '../own-setup/programs.ts'
import type { Plan, Setting } from '../provider.ts'
import { connectionOf } from './connection.ts'
import { type OwnFiles, readOwnFiles } from './own-files.ts'
import {
  agentsFiles,
  checkoutInstructions,
  instructionsInWorktree,
  joinInstructions,
  personalInstructions,
} from './own-instructions.ts'
import { programsOf } from './own-programs.ts'
import { guardsOf, layered, narrowed, unnarrowed } from './own-settings.ts'
import { copySkills } from './own-skills.ts'
import { prompts } from './policy.ts'
import { exactly, within } from './rules.ts'

/** Settings that name a command, which Claude Code runs outside any sandbox. */
const HELPERS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'otelHeadersHelper']

/**
 * A checkout's settings. If it is not trusted, they can only forbid things. In a run for an untrusted person they also
 * choose the gateway.
 */
function projectSettings({ launch: { place, policy } }: Setting, { project, isTrusted }: OwnFiles): Json {
  const layers = project.map(({ name, settings }) => {
    if (!isTrusted) return guardsOf(settings, place.cwd)
    // Runs a helper in the checkout, since in the worktree the agent could rewrite its script.
    const inCheckout = (key: string) => [key, `cd ${quote(checkoutFolderOf(place))} || exit; ${settings[key]}`]
    const helpers = Object.fromEntries(HELPERS.filter((key) => asText(settings[key])).map(inCheckout))
    if (!policy.ownSetup) return layered(guardsOf(settings, place.cwd), connectionOf(settings), helpers)
    // Claude Code lets no shared file say where it may write its memory.
    const { autoMemoryDirectory: _, ...shared } = settings
    return layered(narrowed(name.endsWith('.local.json') ? settings : shared, place.cwd), helpers)
  })
  return layered(...layers)
}

/** The folder in which Claude Code keeps its memory of a repository. */
const memoryOf = (own: string, root: string) => join(own, 'projects', root.replace(/[^a-z0-9]/gi, '-'), 'memory')

/** A plugin's hooks and servers start in the project folder, and should find the worktree's files there. */
function linkWorktree(project: string, cwd: string): void {
  for (const name of namesIn(cwd).filter((it) => /^\w/.test(it))) symlinkSync(join(cwd, name), join(project, name))
}

/** The files that Claude Code would find by itself around the worktree, but which Thorp supplies instead. */
function givenTwice({ worktree, cwd }: Place): string[] {
  const inEach = (folders: string[], names: string[]) =>
    folders.flatMap((folder) => names.map((name) => join(exactly(folder).slice(1), name)))
  return [
    ...inEach(foldersDownTo(dirname(worktree), '/'), ['CLAUDE*.md', '.claude/CLAUDE.md', '.claude/rules/**']),
    ...inEach(foldersDownTo(cwd, worktree), ['AGENTS.md']),
  ]
}

export async function loadOwnSetup(setting: Setting) {
  const { launch, cli, dir } = setting
  const { policy, place } = launch
  const { root, worktree, cwd } = place
  const folder = checkoutFolderOf(place)
  const files = await readOwnFiles(cli, folder, root, setting.isTrusted)
  const [project, notes] = [join(setting.shown, 'project'), join(setting.shown, 'instructions')]
  const programs = await programsOf(setting, files, project)
  const ofProject = projectSettings(setting, files)
  const settings = layered(
    (prompts(policy) || launch.hidesHome ? narrowed : unnarrowed)(files.user, files.own),
    ofProject,
  )
  const settingsLeftOut = files.isTrusted ? (policy.ownSetup ? undefined : 'closed') : 'untrusted'
  const home = cli.env.HOME || homedir()
  const bound = (path: string) => (!files.isTrusted && isUnder(root, path) ? root : '')
  const personal = personalInstructions(files.own)
  const nameOf = (path: string) => {
    const top = [worktree, root].find((it) => isUnder(it, path))
    return top ? relative(top, path) : path.replace(`${home}/`, '~/')
  }
  const common = (instructions: string[]) => ({
    project: ofProject,
    sources: files.paths,
    loaded: [
      ...programs.items,
      ...[...instructions, ...instructionsInWorktree(place)].map((path) => itemOf('instructions', nameOf(path))),
      ...files.project.map(({ name }) => itemOf('settings', name, settingsLeftOut)),
      ...(policy.ownSetup ? [] : [itemOf('skill', '*', 'closed')]),
    ],
  })
  // With this variable, a folder that is added brings its CLAUDE.md.
  const env = { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1' }

  if (!policy.ownSetup) {
    return {
      ...common(personal),
      env,
      args: ['--setting-sources', '', '--strict-mcp-config', '--add-dir', ...foldersDownTo(cwd, worktree)],
      settings: layered(settings, { disableAllHooks: true, enabledPlugins: undefined }),
      instructions: [joinInstructions(personal, home, bound), ...(await agentsFiles(place))],
      files: {} as Plan['files'],
    }
  }

  const hasPlugins = Object.values(asObject(settings.enabledPlugins)).some(Boolean)
  if (hasPlugins || mayRunUnprompted([programs.hooks], 'Notification')) setting.refuseEarly()
  const servers = levelOf(policy) !== 'read'
  const leftOut = copySkills(project, { own: files.own, root, folders: foldersDownTo(folder, root), servers })
  if (programs.usesCheckout) copyScripts(join(folder, '.claude'), join(project, '.claude'), root)
  linkWorktree(project, cwd)
  const instructions = [...personal, ...checkoutInstructions(place, files.isTrusted)]
  mkdirSync(notes, { recursive: true })
  writeFileSync(
    join(notes, 'CLAUDE.md'),
    [joinInstructions(instructions, home, bound), ...(await agentsFiles(place))].join('\n\n'),
  )
  const { loaded, ...rest } = common(instructions)
  const skills = namesIn(join(files.own, 'skills')).map((name) => realOf(join(files.own, 'skills', name)))
  return {
    ...rest,
    env,
    loaded: [...loaded, ...leftOut],
    args: [
      ...['--setting-sources', 'project,local', '--project-config-root', project],
      ...(servers ? ['--mcp-config', join(dir, 'servers.json')] : ['--strict-mcp-config']),
      ...['--add-dir', notes],
    ],
    settings: layered({ autoMemoryDirectory: memoryOf(files.own, root) }, settings, {
      hooks: programs.hooks,
      claudeMdExcludes: givenTwice(place),
      sandbox: { filesystem: { denyWrite: [notes] } },
      permissions: {
        allow: [
          'Skill',
          ...[setting.shown, ...skills].map((it) => `Read(${within(it)})`),
          ...(policy.reach === 'machine' ? Object.keys(programs.servers).map((name) => `mcp__${name}`) : []),
        ],
        deny: [`Edit(${within(setting.shown)})`],
      },
    }),
    instructions: [],
    files: { 'servers.json': JSON.stringify({ mcpServers: programs.servers }) },
  }
}
