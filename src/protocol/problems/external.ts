export const externalProblems = {
  externalGone: 'This session has ended, or Thorp does not know it. Run "thorp ls --all" to see which there are.',
  externalEnded: 'This session has ended. Resume it to continue.',
  externalLive: 'This session is still running where it was started. Stop it first, so that it is not open twice.',
  externalKilled: '{{name}} was killed in the middle of its work. Check its changes, then resume it to continue.',
  externalNoHistory: 'This session has no conversation yet. It has one after its first prompt.',
  externalNoTerminal:
    'This session was started outside Thorp, so Thorp cannot show its terminal. To use it here, stop it and resume it.',
  externalAnswerThere: 'Thorp cannot answer for {{name}} here. Answer in the terminal or app that runs it.',
  externalAnswerAttached: 'Thorp cannot answer for a background session. Run "{{command}}" and answer there.',
  externalInterruptThere: 'Thorp cannot interrupt {{name}} here. Press Esc in its terminal, or stop the session.',
  externalIdle: 'This session is not working on anything, so there is nothing to interrupt.',
  externalPeerMessage:
    'This uses an unofficial protocol. Claude Code is told that the message comes from another session and not from you, and its settings may hold or refuse it.',
  externalQueuedMessage: 'Codex takes the message from its queue once it is idle, which can take ten seconds.',
  externalNoInbox: 'Thorp cannot send messages to this session. Type in the terminal or app that runs it.',
  externalMessageEmpty: 'The message has no text. Write something and send it again.',
  externalRefused: '{{name}} did not take that. Check that the session is still running, then try again.',
  externalShared: 'The process that runs this session runs others too. End the session in the app that started it.',
  externalOnDaemon:
    'Codex’s shared daemon runs this session with others, and cannot end just one. Interrupt it and quit its terminal; it ends a minute later.',
  externalUnverified:
    'Thorp cannot tell for sure which process this is, so it will not stop it. End it in the terminal or app that runs it.',
  externalNotStopped: '{{name}} is still running, and may belong to another user. End it where it runs.',
  indexLimitInvalid: 'THORP_INDEX_MB is "{{value}}". Set it to a number of megabytes, 1 or more, and restart Thorp.',
} as const
