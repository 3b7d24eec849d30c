export const compare = {
  compare: {
    title: 'Comparison',
    open: 'Compare',
    hint: 'Each agent works separately, and only the one that you choose is published',
    held: 'Only the work that is chosen gets published.',
    decided: 'The work of @{{handle}} was chosen.',
    missing: 'This comparison cannot be shown',
    view: 'What to compare',
    replies: 'Replies',
    changes: 'Diffs',
    noChange: 'No changes',
    choose: 'Choose',
    chosen: 'Chosen',
    notChosen: 'Not chosen',
    confirm: 'Choose the work of @{{handle}}?',
    publishes:
      'It is published, and the other tasks are closed. Their work stays on their branches, so you can still change your mind.',
    publishesNothing:
      'It has changed nothing, so nothing is published. The other tasks are closed, and their work stays on their branches.',
    replaces: 'It is published in place of the work of @{{handle}}. If that has an open pull request, it is closed.',
    check: { none: 'Not run', running: 'Running', passed: 'Passed', failed: 'Failed' },
  },
} as const
