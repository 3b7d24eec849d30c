import { readdir, readFile, readlink } from 'node:fs/promises'
import { macOutput, type ProcessRow, readProcessRows } from '../../system/processes.ts'

const nothing = () => ''

async function socketsFrom(port: number): Promise<string[]> {
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'latin1').catch(nothing)),
  )
  const rows = tables
    .join('\n')
    .split('\n')
    .map((row) => row.trim().split(/\s+/))
  const suffix = `:${port.toString(16).toUpperCase().padStart(4, '0')}`
  return rows.filter(([, local]) => local?.endsWith(suffix)).map((row) => `socket:[${row[9]}]`)
}

async function holdsAny({ pid }: ProcessRow, sockets: string[]): Promise<boolean> {
  const descriptors = await readdir(`/proc/${pid}/fd`).catch(() => [])
  const targets = await Promise.all(descriptors.map((fd) => readlink(`/proc/${pid}/fd/${fd}`).catch(nothing)))
  return targets.some((target) => sockets.includes(target))
}

type Finder = (port: number, candidates: () => Promise<ProcessRow[]>) => Promise<ProcessRow | undefined>

const linuxCaller: Finder = async (port, candidates) => {
  const sockets = await socketsFrom(port)
  for (const row of sockets.length > 0 ? await candidates() : []) if (await holdsAny(row, sockets)) return row
  return undefined
}

const macCaller: Finder = async (port, candidates) => {
  const rows = await candidates()
  if (rows.length === 0) return undefined
  const args = ['-nP', '-a', `-iTCP:${port}`, '-p', rows.map(({ pid }) => pid).join(), '-Fn']
  // A line `pPID` begins each process, and each of its sockets has a line `nLOCAL->REMOTE`.
  const listed = (await macOutput('/usr/sbin/lsof', args)).split(/^p/m)
  const pid = Number.parseInt(listed.find((lines) => lines.includes(`:${port}->`)) ?? '', 10)
  return rows.find((row) => row.pid === pid)
}

/**
 * The managed session whose process has connected from this loopback port, if any. A process belongs to a session if
 * it or an ancestor has the session's variable, so unsetting the variable does not hide it.
 */
export async function sessionAt(port: number): Promise<string | null> {
  const linux = process.platform === 'linux'
  const variable = linux ? /(?:^|\0)THORP_SESSION=([^\0]+)/ : / THORP_SESSION=(\S+)(?!.* THORP_SESSION=)/
  const marks = new Map<number, string | null>()

  async function inSessions() {
    const rows = new Map((await readProcessRows()).map((row) => [row.pid, row]))
    function markOf(row: ProcessRow | undefined): string | null {
      if (!row) return null
      const known = marks.get(row.pid)
      if (known !== undefined) return known
      const mark = variable.exec(row.environment())?.[1] ?? markOf(rows.get(row.parent))
      marks.set(row.pid, mark)
      return mark
    }
    return [...rows.values()].filter(markOf)
  }

  const caller = await (linux ? linuxCaller : macCaller)(port, inSessions)
  return (caller && marks.get(caller.pid)) ?? null
}
