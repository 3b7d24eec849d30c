// Codex loads the person's own skills, hooks and servers by itself. Their checkout's come through the thread's project
// folder, which is Thorp's own.
import { existsSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { stringify } from 'smol-toml'
import { levelOf } from '../../../protocol/policy.ts'
import { isUnder, realOf, textAt } from '../../os/paths.ts'
import type { Place } from '../../sandbox/confinement.ts'
import { writeFilesIn } from '../../sandbox/folders.ts'
import { asObject, type Json, parseObject } from '../json.ts'
import { checkoutFolderOf, copyFiles, filesIn, foldersDownTo, namesIn } from '../own-setup/checkout.ts'
import {
  copyScripts,
  hooksOf,
  isEmpty,
  itemOf,
  mayRunUnprompted,
  personsOrigin,
  repositorysOrigin,
  serversOf,
  withScriptsIn,
} from '../own-setup/programs.ts'
import type { Cli, Setting } from '../provider.ts'
import { codexHome, readConfig } from './user-config.ts'

/** These act outside the sandbox without asking. */
const NEVER = ['browser_use', 'computer_use', 'skill_mcp_dependency_install']
const BRINGING_SERVERS = ['apps', 'plugins']
/** The settings that make up a level. */
const WIDENING = /^(sandbox_|approval|permissions$|default_permissions$|projects$|profiles?$)/

const ONLY_GUARDS = `def only_guard(pattern, decision = "allow", **kwargs):
    if decision != "allow":
        prefix_rule(pattern = pattern, decision = decision, **kwargs)
`

/** What Codex would read if the person started it in `folder` of their checkout `root`. */
async function readOwnFiles(cli: Cli, folder: string, root: string, isTrustedInThorp: boolean) {
  const folders = foldersDownTo(folder, root)
  const paths = [join(codexHome(cli), 'config.toml'), ...folders.map((it) => join(it, '.codex/config.toml'))]
  const user = await readConfig(paths[0] as string)
  const isTrusted =
    isTrustedInThorp || [root, folder].some((it) => asObject(asObject(user.projects)[it]).trust_level === 'trusted')
  // A broken file stops a run only if the run would have used it.
  const read = (path: string) => readConfig(path).catch((error) => (isTrusted ? Promise.reject(error) : ({} as Json)))
  const configs = await Promise.all(paths.slice(1).map(read))
  const hookPaths = folders.map((it) => join(it, '.codex/hooks.json')).filter(existsSync)
  return {
    user,
    folders,
    isTrusted,
    config: Object.assign({}, ...configs) as Json,
    hooks: [...hookPaths.map((path) => parseObject(readFileSync(path, 'utf8'))), ...configs].map(({ hooks }) => hooks),
    servers: Object.assign({}, ...configs.map(({ mcp_servers }) => asObject(mcp_servers))) as Json,
    paths: [...paths, ...hookPaths, join(codexHome(cli), 'hooks.json')],
  }
}

/** The checkout's rule files without the rules that allow, by name. */
function guardingRules(folders: string[], root: string): [string, string][] {
  return folders.flatMap((folder) =>
    filesIn(join(folder, '.codex/rules'), root)
      .filter((name) => name.endsWith('.rules'))
      .map((name) => join(folder, '.codex/rules', name))
      .map((path): [string, string] => [
        relative(root, path),
        ONLY_GUARDS + readFileSync(path, 'utf8').replace(/\bprefix_rule\b/g, 'only_guard'),
      ]),
  )
}

/** Instructions that the worktree lacks, as it does the ones that git ignores. */
function checkoutInstructions({ launch: { place } }: Setting, folders: string[]): string[] {
  return folders
    .flatMap((folder) => ['AGENTS.override.md', 'AGENTS.md'].map((name) => join(folder, name)).find(existsSync) ?? [])
    .filter(
      (path) => isUnder(place.root, realOf(path)) && !existsSync(join(place.worktree, relative(place.root, path))),
    )
}

/** Codex finds the worktree's `.agents/skills` by itself. This copies the rest of a checkout's skills, its sub-agents and its hooks' scripts. */
function copyUnseen({ root, worktree }: Place, folder: string, project: string, isTrusted: boolean): void {
  const shared = join(folder, '.agents/skills')
  const missing = namesIn(shared).filter((name) => !existsSync(join(worktree, relative(root, shared), name)))
  copyFiles(shared, join(project, '.codex/skills'), filesIn(shared, root, missing))
  if (isTrusted) copyScripts(join(folder, '.codex'), join(project, '.codex'), root)
  for (const name of ['.codex/skills', ...(isTrusted ? ['.codex/agents'] : [])]) {
    copyFiles(join(folder, name), join(project, name), filesIn(join(folder, name), root))
  }
}

/** Fills the thread's `project` folder, and gives the rest as settings. */
export async function loadOwnSetup(setting: Setting, project: string) {
  const { launch, cli } = setting
  const { policy, place } = launch
  const files = await readOwnFiles(cli, checkoutFolderOf(place), place.root, setting.isTrusted)
  const own = personsOrigin(setting)
  const hasPrograms = !isEmpty(...files.hooks, files.servers)
  const repository = hasPrograms ? await repositorysOrigin(setting, files.isTrusted, false) : own
  const hooks = files.hooks.map((it) => hooksOf(setting, it, repository, (command) => withScriptsIn(project, command)))
  const { state: _reviewed, ...inConfig } = asObject(files.user.hooks)
  const inFile = parseObject(textAt(realOf(join(codexHome(cli), 'hooks.json')))).hooks
  // Codex starts its session at the first prompt.
  const hasEarlyHooks = mayRunUnprompted([inConfig, inFile, ...hooks.map((it) => it.hooks)], 'SessionStart')
  if (policy.ownSetup && (hasEarlyHooks || !isEmpty(files.user.plugins))) setting.refuseEarly()

  const rules = guardingRules(files.folders, place.root)
  const untrusted = files.isTrusted ? undefined : 'untrusted'
  const settingsLeftOut = own.leftOut ?? untrusted
  if (files.isTrusted) {
    const named = rules.map(([name, text]) => [`project-${name.replaceAll('/', '-')}`, text])
    writeFilesIn(join(project, '.codex/rules'), Object.fromEntries(named))
  }
  if (policy.ownSetup) {
    for (const folder of files.folders) copyUnseen(place, folder, project, files.isTrusted)
    const { hooks: _, mcp_servers, model_instructions_file, ...config } = files.isTrusted ? files.config : {}
    const kept = Object.entries(config).filter(([key]) => !WIDENING.test(key))
    const events: Record<string, unknown[]> = {}
    for (const [event, groups] of hooks.flatMap((it) => Object.entries(it.hooks))) {
      events[event] = [...(events[event] ?? []), ...(groups as unknown[])]
    }
    writeFilesIn(join(project, '.codex'), {
      'config.toml': stringify(Object.fromEntries(kept)),
      'hooks.json': JSON.stringify({ hooks: events }),
    })
  }

  const persons = serversOf(setting, files.user.mcp_servers, own)
  const repositorys = serversOf(setting, files.servers, repository)
  // A server that fails does not stop a run, and at `run` nobody could approve its tools.
  const unasked = policy.reach === 'machine' && { default_tools_approval_mode: 'approve' }
  const changes = persons.items.map(({ name, leftOut }) => {
    const { command, cwd } = asObject(asObject(files.user.mcp_servers)[name])
    return [
      name,
      leftOut ? { enabled: false } : { required: false, ...unasked, ...(command && !cwd ? { cwd: place.cwd } : {}) },
    ]
  })
  const added = Object.entries(repositorys.servers).map(([name, it]) => [
    name,
    { ...unasked, ...asObject(it), required: false },
  ])
  const isOff = (name: string) =>
    asObject({ ...asObject(files.user.mcp_servers), ...files.servers }[name]).enabled === false
  const instructions = policy.ownSetup ? checkoutInstructions(setting, files.folders) : []
  const off = policy.ownSetup ? (levelOf(policy) === 'read' ? BRINGING_SERVERS : []) : ['hooks', ...BRINGING_SERVERS]
  return {
    // Codex lists a folder's hooks only if it is trusted, and that is asked before there is a thread.
    args: hooks.some((it) => !isEmpty(it.hooks))
      ? ['-c', `projects={${JSON.stringify(project)}={trust_level="trusted"}}`]
      : [],
    servers: Object.fromEntries([...changes, ...added]) as Json,
    hasOwnHooks: policy.ownSetup && !isEmpty(inConfig, inFile, files.user.plugins),
    featuresOff: [...NEVER, ...off],
    instructions: instructions.map((path) => `Instructions, from ${path}:\n\n${readFileSync(path, 'utf8')}`),
    sources: files.paths,
    loaded: [
      ...[...persons.items, ...repositorys.items].map((it) =>
        isOff(it.name) ? itemOf('server', it.name, 'disabled') : it,
      ),
      ...hooks.flatMap((it) => it.items),
      ...rules.map(([name]) => itemOf('rules', name, untrusted)),
      ...instructions.map((path) => itemOf('instructions', relative(place.root, path))),
      ...(isEmpty(files.config) ? [] : [itemOf('settings', '.codex/config.toml', settingsLeftOut)]),
      ...(policy.ownSetup ? [] : [itemOf('hook', '*', 'closed')]),
    ],
  }
}
