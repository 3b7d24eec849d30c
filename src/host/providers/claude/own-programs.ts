import { quote } from 'shlex'
import { asObject, asText, asTexts, type Json } from '../json.ts'
import {
  hooksOf,
  isEmpty,
  itemOf,
  personsOrigin,
  repositorysOrigin,
  serversOf,
  withScriptsIn,
} from '../own-setup/programs.ts'
import type { Setting } from '../provider.ts'
import type { OwnFiles } from './own-files.ts'
import { layered } from './own-settings.ts'

/** The hooks and MCP servers of the person and of their checkout. `project` is the run's own project folder. */
export async function programsOf(setting: Setting, files: OwnFiles, project: string) {
  const { policy, place } = setting.launch
  const hooks = layered(...files.project.map(({ settings }) => asObject(settings.hooks)))
  const own = personsOrigin(setting)
  const repository = isEmpty(hooks, files.projectServers)
    ? own
    : await repositorysOrigin(setting, files.isTrusted, policy.reach === 'machine')

  // Claude Code would give the run’s own project folder as CLAUDE_PROJECT_DIR.
  const inWorktree = (command: string) => `export CLAUDE_PROJECT_DIR=${quote(place.cwd)}; ${command}`
  const allHooks = [
    hooksOf(setting, files.user.hooks, own, inWorktree),
    hooksOf(setting, hooks, repository, (command) => inWorktree(withScriptsIn(project, command))),
  ]

  const { mcpServers: local, ...choices } = files.projectState
  const everySettings = [choices, files.user, ...files.project.map(({ settings }) => settings)]
  const off = everySettings.flatMap((it) => [...asTexts(it.disabledMcpServers), ...asTexts(it.disabledMcpjsonServers)])
  // A helper makes a server's headers by a command, which would run unconfined.
  const hasHelper = ([, server]: [string, unknown]) => asText(asObject(server).headersHelper) !== ''
  const helped = Object.entries(files.projectServers)
    .filter(hasHelper)
    .map(([name]) => name)
  const but = (servers: unknown, names: string[]) =>
    Object.fromEntries(Object.entries(asObject(servers)).filter(([name]) => !names.includes(name)))
  const allServers = [
    serversOf(setting, but(files.state.mcpServers, off), own),
    serversOf(setting, but(files.projectServers, [...off, ...helped]), repository),
    serversOf(setting, but(local, off), own),
  ]
  return {
    hooks: layered(...allHooks.map((it) => it.hooks)),
    servers: Object.assign({}, ...allServers.map((it) => it.servers)) as Json,
    usesCheckout: repository.leftOut === undefined && !isEmpty(hooks, files.projectServers),
    items: [
      ...[...allHooks, ...allServers].flatMap((it) => it.items),
      ...helped.map((name) => itemOf('server', name, 'unconfined')),
      ...off.map((name) => itemOf('server', name, 'disabled')),
    ],
  }
}
