import { stripVTControlCharacters } from 'node:util'
import { tail } from '../../protocol/ends.ts'
import { type Problem, ProblemError } from '../../protocol/problem.ts'
import { probe } from '../environment/probe.ts'
import type { Cli, CliProvider } from './provider.ts'

/** Null if the CLI runs but names no version. */
export async function versionOf({ name, installCommand }: CliProvider, { path, env }: Cli): Promise<string | null> {
  const { ok, stdout, stderr } = await probe(path, ['--version'], env)
  if (ok) return /\d+\.\d+\.\d+\S*/.exec(stdout)?.[0] ?? null
  const detail = tail(stripVTControlCharacters(stderr).trim(), 2000)
  throw new ProblemError('cliBroken', { name, path, command: installCommand }, detail)
}

export function tooOld(provider: CliProvider, { path }: Cli, version: string | null): Problem | null {
  const { name, oldestVersion: oldest, updateCommand: command } = provider
  if (!version || version.localeCompare(oldest, 'en', { numeric: true }) >= 0) return null
  return { code: 'cliTooOld', params: { name, version, path, oldest, command } }
}
