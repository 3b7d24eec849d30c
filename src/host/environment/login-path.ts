import { probe } from './probe.ts'

const TIME_LIMIT_MS = 5000

/** The PATH that the user has in a terminal, or '' if their shell does not say. nvm needs an interactive shell. */
export async function loginPath(env: Record<string, string>): Promise<string> {
  if (!env.SHELL) return ''
  const { stdout } = await probe(env.SHELL, ['-ilc', 'printf "\\n<path>%s</path>\\n" "$PATH"'], env, TIME_LIMIT_MS)
  return /^<path>(.*)<\/path>$/m.exec(stdout)?.[1] ?? ''
}
