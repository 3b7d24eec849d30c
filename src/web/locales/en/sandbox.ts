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
      hint: 'This file is outside its task’s folder, or other programs take orders from it.',
    },
  },
  answered: {
    approve: '{{name}} approved: {{summary}}',
    deny: '{{name}} denied: {{summary}}',
    reply: '{{name}} answered: {{summary}}',
    grant: '{{name}} allowed this for the task: {{summary}}',
    unattended: 'Denied, as nobody can approve: {{summary}}',
  },
} as const
