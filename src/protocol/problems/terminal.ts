export const terminalProblems = {
  terminalUnknown: 'There is no terminal session {{id}}. Run "thorp ls --all" to see which there are.',
  terminalEnded: 'This session has ended. Resume it to continue.',
  terminalLive: 'This session is still running. Open its terminal, or stop it first.',
  terminalIdle: 'This session is not working on anything, so there is nothing to interrupt.',
  terminalNoHistory: 'This session has no conversation yet. Send it a message first.',
  terminalStartsFresh: 'This session had no conversation, so it starts a new one in the same folder.',
  terminalResumedFresh:
    '{{name}} no longer knows the earlier conversation, so this is a new one in the same folder. Tell it what it needs to know.',
  terminalFolderGone:
    'The folder {{folder}} is gone. Put it back, or resume in another folder ("thorp resume --folder").',
  terminalNotReady:
    '{{name}} has not reported that it is ready, so it may be asking whether to trust the folder or how to sign in. Look in its terminal.',
  terminalDialog: '{{name}} has a dialog open that Thorp cannot answer. Answer it in the terminal.',
  terminalHolds: 'While {{name}} has a dialog open, a message waits, so that it cannot answer the dialog by accident.',
  terminalMessageRefused: 'The agent refused the message. Look in its terminal for the cause, then send it again.',
  terminalProviderUnfit: 'Only Claude Code and Codex have a terminal of their own. Choose one of them.',
  terminalMessageEmpty: 'The message has no text. Write something and send it again.',
  terminalNeedsTty: 'Attaching needs a terminal on both input and output. Run it in one, or use "thorp send".',
} as const
