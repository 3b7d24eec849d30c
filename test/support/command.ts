import { vi } from 'vitest'
import { run } from '../../src/cli/run.ts'

/** Runs the `thorp` command in this process, one call at a time, and gives what a child process would. */
export async function runInProcess(args, { cwd, env }) {
  globalThis.THORP_VERSION = 'test'
  const output = { stdout: '', stderr: '' }
  const spies = Object.keys(output).flatMap((name) => [
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      output[name] += text
      return true
    }),
    // The command's listener would end this process.
    vi.spyOn(process[name], 'on').mockReturnThis(),
  ])
  const before = { env: process.env, cwd: process.cwd() }
  process.env = env
  process.chdir(cwd)
  try {
    await run(args, cwd)
    return { ...output, exitCode: process.exitCode ?? 0 }
  } finally {
    Object.assign(process, { env: before.env, exitCode: undefined })
    process.chdir(before.cwd)
    for (const spy of spies) spy.mockRestore()
  }
}
