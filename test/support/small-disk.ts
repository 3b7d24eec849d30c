import { spawnSync } from 'node:child_process'
import { rmSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { scratch } from './scratch.ts'

export const NO_SMALL_DISK = 'Only root on Linux can mount a small disk.'

/** A folder on a disk of its own, where the system allows that. It goes when the test ends. */
export function smallDisk(megabytes) {
  const { dir, remove } = scratch()
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', dir]).status === 0
  onTestFinished(() => {
    if (mounted) spawnSync('umount', ['-l', dir])
    remove()
  })
  const filler = join(dir, 'filler')
  return {
    dir,
    mounted,
    /** Takes all the space but `left` bytes. */
    fill(left = 0) {
      if (!mounted) throw new Error(NO_SMALL_DISK)
      spawnSync('dd', ['if=/dev/zero', `of=${filler}`, 'bs=64k'])
      truncateSync(filler, statSync(filler).size - left)
    },
    free: () => rmSync(filler),
  }
}
