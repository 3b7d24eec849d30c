import { parseAddress } from './address.ts'
import { type Fork, type Repository, type Setting, settingOf, usualRemote } from './repository.ts'

const USUAL_BRANCHES = ['main', 'master', 'trunk', 'develop']

/** The person works in a fork if their main branch follows one remote, and they push to another on the same site. */
export function ownFork(settings: Setting[]): Fork | undefined {
  const usual = usualRemote(settings)
  const branches = [settingOf(settings, 'init.defaultbranch'), ...USUAL_BRANCHES]
  const upstream = branches.map((branch) => settingOf(settings, `branch.${branch}.remote`)).find(Boolean) ?? usual
  const remote = settingOf(settings, 'remote.pushdefault') ?? usual
  if (!upstream || !remote || upstream === remote || [upstream, remote].some((name) => name.startsWith('-'))) return
  const [theirs, ours] = [upstream, remote].map((name) => settingOf(settings, `remote.${name}.url`))
  if (!theirs || !ours || theirs === ours) return
  const [one, other] = [parseAddress(theirs), parseAddress(ours)]
  // An SSH alias may stand for any site.
  const isElsewhere = one?.hostname.includes('.') && other?.hostname.includes('.') && one.hostname !== other.hostname
  return isElsewhere ? undefined : { upstream, remote }
}

/** The repository as a change with this `fork` sees it. */
export const withFork = <Some extends Repository>(repository: Some, fork: Fork | undefined): Some => ({
  ...repository,
  fork,
  remote: fork?.upstream ?? usualRemote(repository.settings),
})

export const forNewWork = <Some extends Repository>(repository: Some): Some =>
  withFork(repository, ownFork(repository.settings))

export const isForked = ({ fork }: Repository): boolean => fork !== undefined && fork.remote !== fork.upstream

/** The repository with the remote that a change's own branch is on. */
export function atHead<Some extends Repository>(repository: Some): Some {
  const { fork, git } = repository
  if (!fork) return repository
  const settings = fork.url ? [`remote.${fork.remote}.url=${fork.url}`] : []
  return { ...repository, remote: fork.remote, git: git.with({ settings }) }
}
