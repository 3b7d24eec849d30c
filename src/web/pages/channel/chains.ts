import type { Run } from '../../../protocol/model.ts'

/** Runs that each woke the next. Where the last woke several, each of those starts a branch. */
export interface Chain {
  runs: [Run, ...Run[]]
  branches: Chain[]
}

/** What came of one message. `first` is the first run that it woke. */
export interface Exchange {
  first: Run
  chains: Chain[]
}

/** `runs` are oldest first. The exchange with the newest run comes first. */
export function exchangesOf(runs: Run[]): Exchange[] {
  const ids = new Set(runs.map(({ id }) => id))
  function chainFrom(run: Run): Chain {
    const branches = runs.filter(({ wokenBy }) => wokenBy?.runId === run.id).map(chainFrom)
    const only = branches.length === 1 && branches[0]
    return only ? { runs: [run, ...only.runs], branches: only.branches } : { runs: [run], branches }
  }
  const exchanges = new Map<string, Exchange>()
  for (const run of runs.filter(({ wokenBy }) => !wokenBy || !ids.has(wokenBy.runId))) {
    const { first = run, chains = [] } = exchanges.get(run.mentionId) ?? {}
    exchanges.set(run.mentionId, { first, chains: [...chains, chainFrom(run)] })
  }
  const newest = (chains: Chain[]): number =>
    Math.max(0, ...chains.flatMap(({ runs, branches }) => [...runs.map(({ seq }) => seq), newest(branches)]))
  return [...exchanges.values()].sort((a, b) => newest(b.chains) - newest(a.chains))
}
