import { join, resolve } from 'node:path'
import { parseAddress, redact } from '../git/address.ts'
import { type Repository, readSettings, type Setting, settingOf } from '../git/repository.ts'
import { isUnder } from '../os/paths.ts'
import type { Context } from './context.ts'

type Entry = Pick<Setting, 'key' | 'value'>

/** Settings that describe the checkout itself, point back into it, or may hold credentials. */
const NOT_COPIED = [
  /^core\.(repositoryformatversion|bare|worktree|sparsecheckout\w*|splitindex|fsmonitor|hookspath|logallrefupdates)$/,
  /^(extensions|include|includeif|branch|remote|credential|hook|index|maintenance|worktree|gpg)\./,
  /^(user\.signingkey|lfs\.storage|http\.(.*\.)?(extraheader|cookiefile))$/,
]

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`

export function formatConfig(entries: Entry[]): string {
  const sections = entries.map(({ key, value }) => {
    const [, section, subsection, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/s.exec(key) ?? []
    return `[${section}${subsection === undefined ? '' : ` ${quoted(subsection)}`}]\n\t${name} = ${quoted(value)}\n`
  })
  return sections.join('')
}

const entriesOf = (settings: Record<string, string | undefined>): Entry[] =>
  Object.entries(settings).flatMap(([key, value]) => (value === undefined ? [] : { key, value }))

/** The remote that a partial clone fetches missing objects from. */
export const promisorOf = ({ settings }: Repository): string | undefined =>
  settingOf(settings, 'extensions.partialclone') ??
  settings.flatMap(({ key, value }) => (value === 'true' && /^remote\.(.+)\.promisor$/.exec(key)?.[1]) || [])[0]

/** For a git directory that holds objects of this repository, and keeps its refs in files. */
export const formatOf = (repository: Repository, bare: boolean): Entry[] =>
  entriesOf({
    'core.repositoryformatversion': '1',
    'core.bare': String(bare),
    'extensions.objectformat': settingOf(repository.settings, 'extensions.objectformat'),
    'extensions.partialclone': promisorOf(repository),
  })

/** The settings that apply in the checkout but not globally: its own, and those of an `includeIf` that matches it. */
async function particularTo({ git }: Context, { settings }: Repository): Promise<Setting[]> {
  const isConditional = settings.some(({ key }) => key.startsWith('includeif.'))
  const general = isConditional ? await readSettings(git) : settings
  const isGeneral = ({ key, value }: Setting) => general.some((other) => other.key === key && other.value === value)
  return settings.filter(
    (setting) => ['local', 'worktree'].includes(setting.scope) || (setting.scope !== 'command' && !isGeneral(setting)),
  )
}

function remoteOf({ remote, settings, root }: Repository): Entry[] {
  if (!remote) return []
  const own = (name: string) => settingOf(settings, `remote.${remote}.${name}`)
  const url = own('url') ?? ''
  return entriesOf({
    [`remote.${remote}.url`]:
      parseAddress(url) || url.includes(':') || url.startsWith('~') ? redact(url) : resolve(root, url),
    [`remote.${remote}.fetch`]: `+refs/heads/*:refs/remotes/${remote}/*`,
    [`remote.${remote}.promisor`]: own('promisor'),
    [`remote.${remote}.partialclonefilter`]: own('partialclonefilter'),
  })
}

/** The person's own `core.hooksPath`. Thorp's calls have one of their own, which turns hooks off. */
export const hooksPathOf = ({ settings }: Repository): string | undefined =>
  settings.findLast(({ key, scope }) => key === 'core.hookspath' && scope !== 'command')?.value

/** Whether a `core.hooksPath` is the same folder for every worktree. */
export const isSharedHookFolder = ({ root, commonGitDir }: Repository, path: string): boolean =>
  /^([/~]|\.\.)/.test(path) || isUnder(commonGitDir, join(root, path))

/** The configuration under which git does in a task's repository what it would do in the checkout. */
export async function configFor(context: Context, repository: Repository): Promise<string> {
  const { settings } = repository
  const hasSignIn = (text: string) => redact(text) !== text.trim()
  const copied = (await particularTo(context, repository)).filter(
    ({ key, value }) => !NOT_COPIED.some((pattern) => pattern.test(key)) && !hasSignIn(key) && !hasSignIn(value),
  )
  const hooks = hooksPathOf(repository)
  const own = entriesOf({
    // A setup command would install into the person's own folder of hooks.
    'core.hookspath': hooks !== undefined && isSharedHookFolder(repository, hooks) ? '.git/hooks' : hooks,
    // The host signs, so that no agent needs a key.
    'commit.gpgsign': 'false',
    'tag.gpgsign': 'false',
    // The log of HEAD is how commits on a detached HEAD are found.
    'core.logallrefupdates': 'true',
    'gc.auto': '0',
    'maintenance.auto': 'false',
    'user.name': settingOf(settings, 'user.name') ?? 'Thorp',
    'user.email': settingOf(settings, 'user.email') ?? 'thorp@localhost',
  })
  return formatConfig([...formatOf(repository, false), ...copied, ...remoteOf(repository), ...own])
}
