export const acpProblems = {
  acpNoCommand:
    'An ACP agent needs the command that starts it, such as "opencode acp". Give it one (--command), or set THORP_ACP_COMMAND and restart Thorp.',
  acpBadCommand: 'The command has a quote or a backslash that is not closed. Correct it, then try again.',
  acpNeedsShell:
    'The command has "{{word}}", which needs a shell, and Thorp runs none. Put the line in a script, and give the script’s full path.',
  acpMissing:
    'Thorp cannot find {{program}}, which starts this ACP agent. Install it, or give its full path in the agent’s command.',
  acpLevel:
    'Thorp cannot restrict an ACP agent, so it cannot enforce the level "{{level}}". Choose "ask", and set limits in the agent’s own settings.',
  acpSignedOut: 'The ACP agent is not signed in. Sign in with its own program in a terminal, then try again.',
  acpVersion: 'The ACP agent speaks version {{version}} of the protocol, and Thorp version 1. Update both.',
  acpAlwaysOnly:
    'The ACP agent offered only "always allow" for a permission, and Thorp approves one request at a time. Update the agent, or allow that tool in its own settings.',
  acpBilling:
    'Thorp cannot choose what pays for an ACP agent. Leave billing on "auto", and set it in the agent itself.',
  acpOnly: 'Only an ACP agent is started by a command. Leave the command out, or choose the provider "acp".',
  acpNoModelChoice:
    'The ACP agent does not let Thorp choose its model. Clear the agent’s model, and choose it in its own settings.',
  acpStopped: 'The ACP agent stopped before it had finished ({{reason}}). Ask again, with a smaller or reworded task.',
  acpDenied:
    'The ACP agent stopped when its request was denied. Mention it in this thread, and say what to do instead.',
  acpCheck: '{{program}} is installed. Whether it is signed in shows only when it runs.',

  acpAsksItself: 'The agent decides when to ask. Set it to ask in its own settings, or it may act unasked.',
  acpUnconfined: 'It has no sandbox. It starts in a worktree, but has all your rights and can read Thorp’s own data.',
  acpPromptText:
    'It may treat text in a message as a command or a file reference. Thorp’s instructions reach it as an ordinary message.',
  acpSubagents: 'Its sub-agents are not shown, and what they post counts as its own.',
  acpRequests: 'It cannot ask you questions. It is not told your reason for a denial, and may stop there.',
  acpCost: 'Tokens and cost are its own figures. They may be missing, or cover only part of a run.',

  demoSession: 'The sessions in the demo are scripted, and it starts no real one. Run "thorp" for your own.',
  demoFailure:
    'A scripted failure, such as a usage limit would give. Dismiss it to send this buddy back to the garden.',
  demoFolder: 'The demo leaves your own repositories alone. Pick one in {{folder}}, or use the real Thorp.',
  demoFailed: 'The demo did not start. Run "thorp demo" in a terminal to see why.',
} as const
