import type { Command } from 'commander'
import { checkOf, lacksSandbox } from '../../protocol/check.ts'
import { describeProblem } from '../../protocol/problem.ts'
import type { Task } from '../../protocol/task.ts'
import type { Cli } from '../cli.ts'
import { joinSome } from '../output.ts'

function describeCheck(task: Task): string {
  const { id, check } = task
  if (!check) return `It has not been checked. To check it: thorp check ${id} --run`
  const { state, commit, command, problem, fewerTests = [], altersCheck = [] } = check
  const verdict = { running: 'Running', waiting: 'Not run', passed: 'Passed', failed: 'Failed' }[state]
  return joinSome('\n', [
    `${verdict} on ${commit.slice(0, 7)}: ${command}`,
    state !== 'waiting' && checkOf(task) === 'none' && 'The work has changed since.',
    check.timedOut && 'It ran out of time.',
    check.baseFails && 'It also fails without this change.',
    fewerTests.length > 0 && `Removes or skips tests: ${fewerTests.join(', ')}`,
    altersCheck.length > 0 && `Changes the check itself: ${altersCheck.join(', ')}`,
    problem && describeProblem(problem),
    state === 'waiting' && `To run it${lacksSandbox(check) ? ' without a sandbox' : ''}: thorp check ${id} --run`,
    check.output && `\n${check.output}`,
  ])
}

export function addCheckCommand(program: Command, { api, print }: Cli): void {
  program
    .command('check')
    .description("print what Thorp saw when it ran a task's check")
    .argument('<task>')
    .option('--run', 'run it first; if it is waiting because no sandbox can start, run it without one')
    .action(async (id: string, { run }: { run?: boolean }) => {
      const task = await (run ? api.tasks.check({ id }) : api.tasks.get({ id }))
      const check = checkOf(task)
      if (check === 'failed' || (run && check !== 'passed')) process.exitCode = 1
      print({ id, check, lastCheck: task.check ?? null }, () => describeCheck(task))
    })
}
