import { createInterface } from 'node:readline/promises'

export const canAsk = (): boolean => process.stdin.isTTY === true && process.stdout.isTTY === true

/** Undefined if no answer came, as after Ctrl+D or the signal. */
export async function agrees(question: string, signal?: AbortSignal): Promise<boolean | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question(`${question} [y/N] `, { signal }).catch(() => undefined)
  terminal.close()
  return answer === undefined ? undefined : /^y/i.test(answer.normalize('NFKC').trim())
}
