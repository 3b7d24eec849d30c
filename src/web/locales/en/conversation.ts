export const conversation = {
  steering: {
    steers: 'Steers @{{handle}} while it works',
    steersLater: '@{{handle}} reads this when its turn ends',
    queues: 'Waits until @{{handle}} has finished',
    queue: 'Queue instead',
    steer: 'Steer instead',
    receipt: { held: 'Waiting for @{{handle}}', sent: 'Sent to @{{handle}}', read: 'Read by @{{handle}}' },
    answered: 'answered in its reply',
    ended: 'the run ended early',
  },
  context: { full: 'Context {{share}} full', tokens: '{{used, number}} of {{size, number}} tokens' },
} as const
