export const sandbox = {
  edge: {
    host: { title: 'Let it reach a new host?', hint: '{{host}} is not among the hosts that it may reach.' },
    read: { title: 'Let it read in another folder?', hint: '{{folder}} is outside its task’s folder.' },
    write: { title: 'Let it write in another folder?', hint: '{{folder}} is outside its task’s folder.' },
    command: {
      title: 'Run this outside the sandbox?',
      hint: 'There it can read and change your files, as a command of yours can.',
    },
    file: {
      title: 'Let it use a protected file?',
      hint: 'This file is outside its task’s folder, or it controls what other programs run.',
    },
  },
  sandbox: {
    label: 'Sandbox',
    allowedHosts: {
      label: 'Hosts that agents may reach',
      hint: 'One on each line, such as api.example.com or *.example.com. Package registries need no entry.',
    },
    readFolders: {
      label: 'Folders that agents may read',
      hint: 'One on each line, such as ~/code/shared. They apply only on your machines.',
    },
    atEdge: 'It asks only to reach a new host or folder, or to leave the sandbox.',
    eachStep: {
      title: 'Approve each step',
      hint: 'It asks before every edit, and every command that does more than read.',
    },
    lacking: 'Until then, the agent asks before every edit and command.',
    unconfined: 'What you approve runs without a sandbox.',
  },
  grant: {
    task: 'Allow for this task',
    channel: 'Keep for the channel',
    covers: '“Allow for this task” covers {{words}}.',
    title: 'Allowed for this task',
    withdraw: 'Withdraw',
    host: 'the host {{host}}',
    read: 'reading in {{folder}}',
    write: 'reading and writing in {{folder}}',
    tool: 'the tool {{name}}',
    edits: 'edits in the task’s folder',
    exact: 'the exact command “{{command}}”',
    prefix: 'commands that start with “{{command}}”',
    outside: '{{words}}, outside the sandbox',
  },
  answered: {
    approve: '{{name}} approved: {{summary}}',
    deny: '{{name}} denied: {{summary}}',
    reply: '{{name}} answered: {{summary}}',
    grant: '{{name}} allowed this for the task: {{summary}}',
    unattended: 'Denied, as nobody can approve: {{summary}}',
  },
} as const
