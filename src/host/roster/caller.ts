import { readdir, readFile, readlink } from 'node:fs/promises'
import { type ProcessRow, processRows } from '../../system/processes.ts'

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

/**
 * The managed session whose process has connected from this loopback port, if any. A process belongs
 * to a session if it or an ancestor carries its mark, so unsetting the variable does not hide it. Linux only.
 */
export async function sessionAt(port: number): Promise<string | null> {
  const sockets = await socketsFrom(port)
  if (sockets.length === 0) return null
  const rows = new Map(processRows().map((row) => [row.pid, row]))
  const marks = new Map<number, string | null>()

  function markOf(row: ProcessRow | undefined): string | null {
    if (!row) return null
    const known = marks.get(row.pid)
    if (known !== undefined) return known
    const mark = /(?:^|\0)THORP_SESSION=([^\0]+)/.exec(row.environment())?.[1] ?? markOf(rows.get(row.parent))
    marks.set(row.pid, mark)
    return mark
  }

  for (const row of rows.values()) if (markOf(row) && (await holdsAny(row, sockets))) return markOf(row)
  return null
}
