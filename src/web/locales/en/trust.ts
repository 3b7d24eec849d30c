/** What a joined machine does for a hub only once its owner has confirmed it there. */
export const trust = {
  confirmation: {
    waiting: 'Waiting for confirmation on its machine',
    hint: 'Your team’s hub asks for this. The description below comes from this machine, not from the hub. Confirm only what you expected.',
    withdraw: 'Take it back',
    later: 'You can change this with “thorp host allow” and “thorp host forbid”.',
    step: { title: 'Go beyond the sandbox?', approve: 'Confirm', deny: 'Refuse' },
    setup: { title: 'Use your own set-up for the team’s hub?', approve: 'Load it', deny: 'Go without' },
    trust: { title: 'Keep trusting the team’s hub?', approve: 'Keep trusting it', deny: 'Keep it to the sandbox' },
    setupLeftOut: 'Its machine does not trust this hub with your set-up. Run there: thorp host allow --trust-hub setup',
    confined: 'What goes beyond the sandbox is confirmed on the machine',
    trusted: 'It trusts this hub with {{powers}}',
    power: {
      answers: 'answers',
      runs: 'runs beyond the sandbox',
      setup: 'its owner’s set-up',
      merges: 'merges and held pushes',
    },
  },
} as const
