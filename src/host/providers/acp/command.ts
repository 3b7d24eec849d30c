import { split } from 'shlex'
import { ProblemError } from '../../../protocol/problem.ts'

const OPERATOR = /^(\|\|?|&&?|;|\d?>>?(&\d|\/.*)?|<)$/
const ASSIGNMENT = /^\w+=/

/** A command line's words, as a shell would split them. Nothing is expanded but a leading `~/`. */
export function wordsOf(command: string, home = '~'): [program: string, ...args: string[]] {
  let words: string[]
  try {
    words = split(command.trim())
  } catch {
    throw new ProblemError('acpBadCommand')
  }
  const word = words.find((word, index) => OPERATOR.test(word) || (index === 0 && ASSIGNMENT.test(word)))
  if (word) throw new ProblemError('acpNeedsShell', { word: word.replace(/=.*/s, '=') })
  const [program, ...args] = words.map((word) => word.replace(/^~(?=\/)/, () => home))
  if (!program) throw new ProblemError('acpNoCommand')
  return [program, ...args]
}
