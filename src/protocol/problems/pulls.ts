export const pullProblems = {
  gitlabSignedOut:
    'Thorp found no sign-in that {{host}} accepts. Run "glab auth login --hostname {{host}}", or start Thorp with GITLAB_TOKEN and GITLAB_HOST set, then retry.',
  mergeForbidden:
    'Your sign-in may not merge pull request #{{number}}. Ask a maintainer of the repository to merge it.',
  mergeRefused: 'GitHub refused that for pull request #{{number}}. Fix the cause below, then retry.',
  autoMergeUnknown: 'Thorp supports auto-merge only on GitHub. Merge it once its checks have passed.',
  pullConflicts:
    'Pull request #{{number}} conflicts with {{base}} in {{files}}. Press Resolve, or run "thorp pr resolve", to give that to the agent.',
  noConflict: 'Pull request #{{number}} has no conflict to resolve. If it is behind its base, update its branch.',
  pullIsDraft: 'Pull request #{{number}} is a draft. Press Ready for review or run "thorp pr ready", then merge it.',
  pullNotCaughtUp: 'The forge has not yet moved pull request #{{number}} to {{commit}}. Try again in a moment.',
  baseMergedInstead:
    'This branch was already pushed, so {{base}} was merged into it instead of a rebase. The files are as the agent left them.',
  rewriteAdded:
    'The commits that the agent rewrote were already pushed, so they stay as they are. Any change to their files is in a new commit.',
  handConflict:
    '@{{handle}} Pull request #{{number}} conflicts with {{base}}. Merge its remote-tracking branch, which is up to date, into your branch and resolve the conflicts. Handed over by {{name}}.',
  mergeMethodOff: 'This repository does not allow merging by {{method}}. Choose one of these: {{methods}}.',
  pullPartlyHidden:
    'Some checks or reviews are hidden from the sign-in that Thorp uses. Let its token read commit statuses, checks and pull requests.',
  pullHostOffline:
    'The machine of @{{handle}} is offline, so Thorp cannot check the pull request. It checks again when the machine reconnects.',
  pullFolderChanged:
    'This channel’s folder has changed since pull request #{{number}} was opened. Change it back to continue that branch.',
  taskWithoutPull: 'This task has no pull request. Publish it first.',
  runWithoutPull: 'This run has no pull request. Choose one that opened a pull request or added to one.',
  nothingToHand:
    'Pull request #{{number}} has no matching failed check or review that is still to be handed to the agent.',
  commentsTooLong: 'Together these comments have more than {{limit}} characters. Send them in two parts.',
  diffUnknown:
    'That version of the change, or that file of it, is not on the machine. Look at the whole change instead.',
  diffGone:
    'This change’s branch was deleted, and git has since removed its commits. See the change in its pull request.',
  handedBranchRefused:
    'This machine will not continue "{{branch}}", which is not a branch of this task. Mention the agent outside this thread to start a new one.',
  handedBranchMissing:
    'The earlier work is on {{branch}}, which the remote of this machine does not have, so the run went on without it. Check that both machines use one remote.',

  handChecks: '@{{handle}} Fix the failed checks of pull request #{{number}}. Handed over by {{name}}.',
  handReviews: '@{{handle}} Address the reviews of pull request #{{number}}. Handed over by {{name}}.',
  handBoth:
    '@{{handle}} Fix the failed checks and address the reviews of pull request #{{number}}. Handed over by {{name}}.',
  followChecks:
    '@{{handle}} Fix the failed checks of pull request #{{number}}. This is automatic follow-up {{turn}} of {{limit}}.',
  followReviews:
    '@{{handle}} Address the reviews of pull request #{{number}}. This is automatic follow-up {{turn}} of {{limit}}.',
  followBoth:
    '@{{handle}} Fix the failed checks and address the reviews of pull request #{{number}}. This is automatic follow-up {{turn}} of {{limit}}.',
  followUpsSpent:
    'Pull request #{{number}} needs more work, but @{{handle}} has used up its automatic follow-ups. Hand it over from the reply, or raise the limit in its settings.',
} as const
