import { expect, test } from 'vitest'
import { ProblemError, toProblem } from './problem.ts'

const failure = (message, errno) => Object.assign(new Error(message), { errno })
const git = (words) => new ProblemError('gitFailed', { command: 'commit-tree' }, words)

test.each([
  [failure('ENOSPC: no space left on device, write', -28), 'diskFull'],
  [failure('UNKNOWN: unknown error, write', -122), 'diskFull'],
  [new Error('database or disk is full'), 'diskFull'],
  [Object.assign(new Error('disk I/O error'), { systemErrno: 28 }), 'diskFull'],
  [Object.assign(new Error('disk I/O error'), { systemErrno: 5 }), 'unexpected'],
  [new Error('could not extend file "base/5/16384": No space left on device'), 'diskFull'],
  [git('fatal: unable to write loose object file: Disc quota exceeded\n'), 'diskFull'],
  [git('fatal: unable to write new index file\n'), 'diskFull'],
  [git("error: couldn't close 'HEAD.lock'\nfatal: unable to update HEAD\n"), 'diskFull'],
  [new ProblemError('cliCrashed', {}, 'Error: No space left on device (os error 28)'), 'diskFull'],
  [failure('ENOSPC: System limit for number of file watchers reached', -28), 'unexpected'],
  [git('error: unable to write file .git/objects/ab: Permission denied\n'), 'gitFailed'],
  [new ProblemError('remoteUnreachable', {}, 'remote: fatal: No space left on device'), 'remoteUnreachable'],
  [new ProblemError('invalidInput', {}, 'No space left on device'), 'invalidInput'],
])('%s is %s', (error, code) => expect(toProblem(error).code).toBe(code))
