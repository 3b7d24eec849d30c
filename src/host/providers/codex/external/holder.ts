import type { ProcessId } from '../../../../protocol/keeper.ts'
import { cwdOf, isManaged, processOf } from '../../../os/processes.ts'

/** The process that holds a thread's lock. */
export interface Holder extends ProcessId {
  cwd: string
  /** `server`: it runs threads for other programs, as the daemon does. `exec`: it ends with its one turn. */
  role: 'terminal' | 'exec' | 'server'
  /**
   * Whether what looks like its subcommand may be a word of its prompt. macOS shows `codex "review this"` exactly as it
   * shows `codex review this`, so only the thread's rollout can tell them apart.
   */
  mayBePrompt: boolean
}

const SERVER = /(^|codex-)(app|mcp)-server$/
const EXEC = ['exec', 'e', 'review']
const RESUMING = ['resume', 'fork']
const TAKES_WORD = /^(-[mpsa]|--(model|profile|sandbox|ask-for-approval|enable|disable|local-provider|remote|env))$/
/** These values can have spaces, so on macOS it is not known where they end. */
const TAKES_TEXT = /^(-[cCi]|--(config|cd|image|add-dir))(=|$)/

/** What a Codex process is, going by its command line. */
export function roleOf(words: string[]): Pick<Holder, 'role' | 'mayBePrompt'> {
  // On macOS a space in the program's path splits it too.
  const program = Math.max(
    0,
    words.findIndex((word) => /(^|\/)codex[^/]*$/.test(word)),
  )
  const args = words.slice(program + 1)
  if (SERVER.test(words[program] ?? '')) return { role: 'server', mayBePrompt: false }
  let mayBeValue = false
  for (const [at, word] of args.entries()) {
    const before = args[at - 1] ?? ''
    mayBeValue ||= TAKES_TEXT.test(word)
    if (word.startsWith('-') || TAKES_WORD.test(before) || (TAKES_TEXT.test(before) && !before.includes('='))) continue
    if (SERVER.test(word)) return { role: 'server', mayBePrompt: false }
    // A resumed thread's rollout names the program that began it, which may be another.
    if (EXEC.includes(word)) return { role: 'exec', mayBePrompt: !args.some((arg) => RESUMING.includes(arg)) }
    if (!mayBeValue || RESUMING.includes(word)) break
  }
  return { role: 'terminal', mayBePrompt: false }
}

/** Nothing if the process has ended, or is one of Thorp's own sessions. */
export async function holderOf(pid: number, dataDir: string): Promise<Holder | undefined> {
  const row = await processOf(pid)
  if (!row || (await isManaged(row, dataDir))) return undefined
  return { pid, start: row.start, cwd: await cwdOf(pid), ...roleOf(row.words()) }
}
