export const villageProblems = {
  noSuchSession: 'There is no session {{id}}. "thorp ls --all" lists them.',
  sessionAmbiguous: 'Several sessions fit "{{id}}". Give more of the id.',
  noSuchProject: 'No project, or more than one, is named "{{name}}". Give its path; "thorp project list" lists them.',
  projectInUse: 'A session is still running in {{name}}. Stop it, then remove the project.',
  changesOutsideGit: '{{folder}} is not in a Git repository, so Thorp cannot tell what has changed there.',
  noSuchSpace: 'There is no space "{{name}}". Check the name, or create it.',
  spaceNameTaken: 'You already have a space named "{{name}}". Pick another name.',
  sessionOver: 'This session has ended.',
  sessionLive:
    'This conversation is open in a live session, and two sessions must not write to it at once. End that session first.',
  noTerminalUi: 'Only Claude Code and Codex have a terminal UI that Thorp can start.',
  runTakesMentions: "This session belongs to a channel. Mention {{name}} in the run's thread to go on.",
  runHasNoTerminal: "A channel's run has no terminal. Its transcript shows what it does.",
  backgroundStopped:
    '@{{handle}} finished while this was still running, so it was stopped. If you need its result, mention the agent again.',
  noSuchUndelivered: 'That message is no longer there to send or dismiss. Look in the conversation, or write it again.',
  notWorking: 'It is not working on anything.',
  notDismissable: 'Only a failure can be dismissed. This request leaves when it is answered or its session ends.',
  dismissInstead: 'A failure cannot be approved or answered. Dismiss it, or have the agent try again.',
} as const
