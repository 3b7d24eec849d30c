// What the system says of processes and folders. It reads /proc, so these measures need Linux.
import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { isUnder, realOf } from '../src/host/os/paths.ts'
import { processRows } from '../src/system/processes.ts'

const QUIET_MS = 200
const QUIET_TRIES = 75

const megabytesIn = (file, field) => (pid) =>
  Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))[1]) / 1024

export const rssOf = megabytesIn('status', 'VmRSS')
export const peakOf = megabytesIn('status', 'VmHWM')
export const pssOf = megabytesIn('smaps_rollup', 'Pss')

export const descriptorsOf = (pid) => readdirSync(`/proc/${pid}/fd`).length

/** The CPU time of all its threads so far, in ms. */
export const cpuOf = (pid) =>
  sum(
    readdirSync(`/proc/${pid}/task`).map(
      (task) => Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'), 10) / 1e6,
    ),
  )

export const sum = (values) => values.reduce((total, value) => total + value, 0)

/** In MB. */
export const diskOf = (path) => Number.parseInt(execFileSync('du', ['-sk', path], { encoding: 'utf8' }), 10) / 1024

/** The processes that have a scratch folder's environment, or work in it. */
export const processesIn = (dir) =>
  processRows().filter((row) => row.environment().includes(dir) || isUnder(dir, realOf(`/proc/${row.pid}/cwd`)))

/** Returns once the processes of that folder have used next to no CPU for a moment. */
export async function untilQuiet(dir) {
  const used = () =>
    processesIn(dir).map(({ pid }) => {
      try {
        return [pid, cpuOf(pid)]
      } catch {
        // It has just ended.
        return [pid, Number.NaN]
      }
    })
  for (let last = new Map(used()), tries = 0; tries < QUIET_TRIES; tries++) {
    await sleep(QUIET_MS)
    const now = used()
    if (now.length === last.size && sum(now.map(([pid, ms]) => ms - last.get(pid))) < QUIET_MS / 20) return
    last = new Map(now)
  }
}
