export const hubProblems = {
  unexpected: 'Something went wrong inside Thorp. Try again; if it happens again, see thorp.log in the data folder.',
  invalidInput: 'That call is not valid.',
  unreachable: 'Thorp is not running. Start it with "thorp".',
  signedOut: 'You are not signed in. Run "thorp open" for a new sign-in link.',
  linkExpired: 'This sign-in link was already used or has expired. Run "thorp open" for a new one.',
  forbidden: 'You are not allowed to do that.',
  hostMissing: 'Agents run on your own machine, and none of yours is connected. Run "thorp" there to connect it.',
  channelNameTaken: 'There is already a channel named #{{name}}. Pick another name.',
  handleTaken: 'The handle @{{handle}} is taken, and handles are never reused. Try @{{free}}.',
} as const
