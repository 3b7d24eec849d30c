/** What the checks behind "Why no reply?" find, good or bad. */
export const checkTexts = {
  checkHost: 'The machine {{name}} is connected.',
  checkCli: '{{name}} is installed and signed in.',
  checkNoCli: 'No coding agent is installed and signed in on this machine. Set one up, or try "thorp demo".',
  checkHandle: 'The message mentions @{{handle}}.',
  checkAgents: '#{{channel}} has these agents: {{handles}}.',
  checkNoAgents: '#{{channel}} has no agent. Add one, then mention it.',
  checkNoMention: 'The message mentions no agent, and agents act only on a mention. Post it again with @{{handle}}.',
  checkQuoted: '@{{handle}} is inside code or a quote, where it wakes nobody. Mention it in plain text.',
  checkNotWoken:
    'The message did not wake @{{handle}} when it was posted: an edit wakes nobody, and neither does adding an agent later. Post it again.',
  checkNotPerson: 'Only the messages of people wake agents here.',
  checkWorktree: 'Worktrees can be made from {{folder}}.',
  checkNoRequest: 'Nothing is waiting for a person.',
  checkWaiting: '{{name}} is waiting for {{owner}}: {{summary}}. Answer it on its card, or see "thorp desk".',
  checkQueuedBehind: '@{{handle}} takes its turn after an earlier run. Wait for that one, or stop it.',
  checkQueuedFull:
    '@{{handle}} is queued, because {{max}} runs are already working. Stop one, or raise THORP_MAX_RUNS.',
  checkPreparing: '@{{handle}} is getting its worktree ready. A setup command can make that slow.',
  checkWorking: '@{{handle}} is working, and replies when it has finished. Open the run to watch.',
  checkRetrying: '@{{handle}} cannot reach its model and is trying again. Wait, or stop the run.',
  checkUnknown: 'The CLI of @{{handle}} has not said what it is doing. If that lasts, stop the run and retry it.',
  checkPublishing: '@{{handle}} has finished, and its work is being saved.',
  checkReplied: '@{{handle}} has replied.',
} as const
