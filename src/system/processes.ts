import { execFile, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import type { ProcessId } from '../protocol/keeper.ts'

export interface ProcessRow extends ProcessId {
  parent: number
  group: number
  environment(): string
  /** Its arguments. macOS joins them with spaces, so there an argument may be split, and the environment follows. */
  words(): string[]
}

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1')
  } catch {
    // It has just ended, or it is another user's.
    return ''
  }
}

function linuxRows(pids = readdirSync('/proc').map(Number).filter(Boolean)): ProcessRow[] {
  return pids.flatMap((pid) => {
    const stat = readProc(pid, 'stat')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const start = fields[19]
    if (!start || fields[0] === 'Z') return []
    return {
      pid,
      start,
      parent: Number(fields[1]),
      group: Number(fields[2]),
      environment: () => readProc(pid, 'environ'),
      words: () => readProc(pid, 'cmdline').split('\0'),
    }
  })
}

const psArguments = (pids?: number[]) => [
  ...(pids ? ['-p', pids.join(',')] : ['-x']),
  ...['-Eww', '-o', 'pid=,ppid=,pgid=,state=,lstart=,command='],
]
const MAC_OPTIONS = { encoding: 'utf8', env: { TZ: 'UTC' }, maxBuffer: 1 << 28 } as const

/** What `ps` or `lsof` prints. Both exit with 1 when a process is not there, which is no failure. */
export const macOutput = (program: string, args: string[]) =>
  new Promise<string>((resolve, reject) => {
    execFile(program, args, MAC_OPTIONS, (error, stdout) =>
      error && typeof error.code !== 'number' ? reject(error) : resolve(stdout),
    )
  })

function macRows(pids?: number[]): ProcessRow[] {
  const { stdout, error } = spawnSync('/bin/ps', psArguments(pids), MAC_OPTIONS)
  if (error) throw error
  return parsePs(stdout)
}

function parsePs(stdout: string): ProcessRow[] {
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(\w{3} .{20})(.*)$/gm)].map(
    ([, pid, parent, group, start = '', rest = '']) => ({
      pid: Number(pid),
      start,
      parent: Number(parent),
      group: Number(group),
      environment: () => rest,
      words: () => rest.trim().split(' '),
    }),
  )
}

/** The living processes with these pids, or else all of them. On macOS it blocks while `ps` runs. */
export const processRows = process.platform === 'linux' ? linuxRows : macRows

/** The same without blocking, for a process that has other work to do. */
export const readProcessRows = async (pids?: number[]): Promise<ProcessRow[]> =>
  process.platform === 'linux' ? linuxRows(pids) : parsePs(await macOutput('/bin/ps', psArguments(pids)))

/** The environment that a process of this user was started with, if the system tells it. */
export function variablesOf(pid: number): Record<string, string> | undefined {
  const text = processRows([pid])[0]?.environment() ?? ''
  // macOS gives it after the command line, with only spaces between.
  const entries =
    process.platform === 'linux' ? Buffer.from(text, 'latin1').toString().split('\0') : text.split(/ (?=\w+=)/)
  const pairs = entries
    .map((entry) => /^(\w+)=(.*)$/s.exec(entry)?.slice(1) ?? [])
    // Node's link to a parent process means nothing to another.
    .filter(([name]) => name && !name.startsWith('NODE_CHANNEL_'))
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined
}

export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name)
  } catch {
    // It has just ended, or it now runs as another user.
    return false
  }
}
