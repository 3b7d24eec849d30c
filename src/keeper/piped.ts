import { spawn } from 'node:child_process'
import { type ChildSpec, lineSplitter } from '../protocol/keeper.ts'
import { limits } from '../protocol/limits.ts'
import { type Child, type Keeper, observe } from './child.ts'
import { openRelay } from './relay.ts'

/** A child that reads and writes lines. */
export async function startPiped({ command, args, cwd, env }: ChildSpec, keeper: Keeper): Promise<Child> {
  const relay = await openRelay(keeper.tellHosts)
  const child = spawn(command, args, { cwd, env, detached: true })
  const split = lineSplitter(limits.lineLength)
  const onOutput = (piece: string) => keeper.record(...split(piece).map((line) => ({ type: 'line', line }) as const))
  child.stdout.setEncoding('utf8').on('data', onOutput)
  child.stdout.on('end', () => onOutput('\n'))
  // A broken pipe is followed by the exit, which says more.
  child.stdin.on('error', () => {})
  return { ...observe(child), relay, write: ({ line }) => child.stdin.write(`${line}\n`) }
}
