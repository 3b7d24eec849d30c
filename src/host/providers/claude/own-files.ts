import { join, relative } from 'node:path'
import { asObject, type Json } from '../json.ts'
import { foldersDownTo } from '../own-setup/checkout.ts'
import type { Cli } from '../provider.ts'
import { projectSettingsPaths, readJson, readState } from './connection.ts'
import { configDirOf } from './external/registry.ts'

/** What Claude Code would read if the person started it in `folder` of their checkout `root`. */
export async function readOwnFiles(cli: Cli, folder: string, root: string, isTrustedInThorp: boolean) {
  const own = configDirOf(cli.env)
  const userPath = join(own, 'settings.json')
  const settingsPaths = [...new Set(projectSettingsPaths(folder, root))]
  const serverPaths = foldersDownTo(folder, root).map((it) => join(it, '.mcp.json'))
  const [state, user, project, servers] = await Promise.all([
    readState(cli),
    readJson(userPath),
    Promise.all(settingsPaths.map(async (path) => ({ name: relative(root, path), settings: await readJson(path) }))),
    Promise.all(serverPaths.map(readJson)),
  ])
  const states = [root, folder].map((it) => asObject(asObject(state.projects)[it]))
  return {
    own,
    state,
    user,
    project: project.filter(({ settings }) => Object.keys(settings).length > 0),
    projectState: Object.assign({}, ...states) as Json,
    projectServers: Object.assign({}, ...servers.map(({ mcpServers }) => asObject(mcpServers))) as Json,
    isTrusted: isTrustedInThorp || states.some((it) => it.hasTrustDialogAccepted === true),
    paths: [userPath, ...settingsPaths, ...serverPaths],
  }
}

export type OwnFiles = Awaited<ReturnType<typeof readOwnFiles>>
