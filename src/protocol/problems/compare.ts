export const compareProblems = {
  noSuchComparison: '{{id}} is not part of a comparison. Start one with "thorp post --compare".',
  compareNeedsAgents: 'A comparison needs at least two agents of this channel. Mention another.',
  compareNeedsNewTasks:
    'A comparison gives each agent a new task, so it cannot continue a thread, branch or pull request. Post it in the channel itself.',
  notChosen:
    'This task is part of a comparison, and only the chosen one is published. Choose it there, or with "thorp choose {{id}}".',
  alreadyChosen: 'The work of @{{handle}} has been chosen already. To replace it, choose again with --instead.',
  chosenAtWork: '@{{handle}} is still at work. Wait for it or stop it, then choose.',
  chosenPullClosed:
    'Pull request #{{number}} of this task was closed. Reopen it and refresh it, or ask its agent for a change, then choose.',
  comparisonDecided: '{{name}} chose the work of @{{handle}}.',
  alternativeStaysOpen: 'The task of @{{handle}} could not be closed. It stays unpublished; close it later.',
} as const
