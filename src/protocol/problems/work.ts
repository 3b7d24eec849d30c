export const workProblems = {
  noPlanMode:
    '{{name}} has no plan mode that Thorp can use. Mention it again without planning first, or choose another agent.',
  planDiscarded: '{{name}} discarded the plan of @{{handle}}. Nothing was changed.',
  fileNotOwn: '{{path}} is not a plain file in the task’s folder or its temporary folder. Copy it there first.',
  fileTooLargeToPost: '{{path}} is larger than {{megabytes}} MB. Post a smaller file.',
  fileHasSecret: '{{path}} seems to hold a secret ({{rule}}). Take that out, then post it again.',
  noDevCommand: '#{{channel}} has no dev command. Set one in the channel’s settings.',
  appHasNoFolder: 'This task has no folder now, so its app cannot run. Mention its agent to get the folder back.',
  devUnapproved:
    'The dev command of #{{channel}} is not approved on the machine {{name}}. Its owner must review it, then run this on that machine: thorp host allow --dev {{channel}}',
  notAtLimit:
    'This run is not paused at a usage limit, or its task has gone on since. Mention an agent in its thread instead.',
  resetUnknown: 'The provider did not say when this limit resets. Retry later, or go on with another agent.',
  publishFirst: '@{{handle}} works on another machine, and the work so far is not pushed. Publish it first.',
  stuckOnChecks: 'A check of pull request #{{number}} has failed, and no agent is working on it.',
  stuckOnOwnCheck:
    'The channel’s check fails on this work, and no agent is working on it. Say in its thread what to try.',
  stuckOnConflict: 'Pull request #{{number}} conflicts with {{base}}, and no agent is working on it.',
} as const
