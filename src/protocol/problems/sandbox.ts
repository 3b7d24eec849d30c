export const sandboxProblems = {
  sandboxMissing: 'No sandbox can start on this machine, since bubblewrap or socat is missing. Run "{{command}}".',
  sandboxForbidden:
    'No sandbox can start on this machine, since user namespaces are turned off. Turn them on with "{{command}}".',
  sandboxRefused:
    'No sandbox can start on this machine, since bubblewrap may not make one here. In a container, start it with "--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined".',
  temporaryTaken: 'The sandbox needs the folder {{folder}}, which belongs to another user. Remove it, then try again.',
  deniedUnattended: 'Nobody could approve in this run, so these steps were denied:',
  unattendedAsk: 'The level ask waits for a person, so it cannot be unattended. Choose sandbox, read, edit or run.',
  approvedOnceOnly: 'This request can only be approved once, and not for its task.',
  onlyHostsKept: 'Only a host can be allowed for the whole channel. Allow this for the task instead.',
  noSuchGrant: 'This task has no grant {{id}}. It may have ended already.',
  chosenOnMachine:
    'A machine that has joined a team does not accept this setting from its hub. On that machine, trust the folder in the CLI itself, and name files in .worktreeinclude.',
  fileNotProposed: '{{path}} is not among the proposed files. Name it in .worktreeinclude instead.',
  choiceNeedsOwnAgent: 'To choose a model or an effort, mention exactly one Claude Code or Codex agent of your own.',
  modelNotOffered: 'The CLI of @{{handle}} offers no model {{name}}. Choose one of these:',
  effortNotOffered: 'The model of @{{handle}} has no effort {{name}}. Leave it out, or choose one that it has.',
  checkSandbox: 'A sandbox can start.',
} as const
