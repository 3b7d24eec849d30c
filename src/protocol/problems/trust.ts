export const trustProblems = {
  confirmOnMachine:
    'This waits on the machine {{name}}. Its owner answers there, with "thorp desk" or "thorp open --solo /desk".',
  notConfirmed: 'The owner of this machine did not confirm this there.',
  confirmationWithdrawn: 'This was taken back before it was confirmed on its machine.',
  tooManyConfirmations:
    'Too many steps already wait for confirmation on this machine. Its owner can answer them with "thorp desk".',
  answerOnMachine:
    'This is answered on its own machine, in its terminal or with "thorp desk". To answer from here, run this there: thorp host allow --trust-hub answers',
  hubLinkRefused: 'The hub gave a link that is not a web address, so it was not opened.',
  commandsDeclined: 'You did not approve these commands, so nothing was changed.',

  askLevel:
    'Start {{provider}} in a task of {{folder}} with no sandbox. Until that session ends, the hub can have it run any command as you.',
  askAcp: 'Start this ACP agent in a task of {{folder}}. It has no sandbox, and the hub chooses what it is told.',
  askHosts: 'Let the sandbox reach these hosts, from now on.',
  askFolders: 'Let the sandbox read these folders, ignored files included, from now on.',
  askBase: 'Run the setup command with no sandbox on whatever the branch {{branch}} of {{folder}} holds, from now on.',
  askCheck: 'Run this check with no sandbox on the commit {{commit}} of {{folder}}, which an agent wrote.',
  askOutside: 'Let the agent in {{folder}} do this outside the sandbox.',
  askHost: 'Let the agent in {{folder}} reach {{host}}.',
  askRead: 'Let the agent in {{folder}} read in {{path}}.',
  askWrite: 'Let the agent in {{folder}} write in {{path}}.',
  askTool: 'Let the agent in {{folder}} use the tool {{tool}}, which runs outside the sandbox.',
  askTerminal: 'Open {{provider}} for you in a task of {{folder}}, with your own set-up and the hub’s instructions.',
  askShell: 'Open a shell for you in a task of {{folder}}. Its files are an agent’s work.',
  askEditor: 'Get a task of {{folder}} ready for your editor. Its files are an agent’s work.',
  askPush: 'Push the held commit {{commit}} of {{folder}} to the branch {{branch}}.',
  askMerge: 'Merge the commit {{commit}} of {{branch}} into {{base}}, with your sign-in: {{url}}',
  askClosePull: 'Close the pull request of {{branch}}, with your sign-in: {{url}}',
  askMarkReady: 'Mark the pull request of {{branch}} as ready, with your sign-in: {{url}}',
  askMarkDraft: 'Make the pull request of {{branch}} a draft, with your sign-in: {{url}}',
  askCancelMerge: 'Cancel the merge of {{branch}}, with your sign-in: {{url}}',
  askUpdateBranch: 'Push a merge of {{base}} to the branch {{branch}}, with your sign-in: {{url}}',
  askRetarget: 'Make {{base}} the base of the pull request of {{branch}}, with your sign-in: {{url}}',
  askSetup:
    'Runs for this hub go without your own skills, memory, hooks, plugins and MCP servers. These work outside the sandbox, where the hub could misuse them. Load them from now on?',
  askTrust:
    'This machine still trusts the hub with everything, so whoever controls the hub can run any command on it. It can instead keep the hub to the sandbox, and ask you here for the rest. You then cannot approve such steps from a phone.',
} as const
