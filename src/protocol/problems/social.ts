export const socialProblems = {
  editNamesAgent: 'An edit wakes nobody. Did you mean @{{meant}} to work on this?',
  personNotHere: '{{name}} cannot see this channel, and was not notified. Add them, then mention them again.',
  nameInvisible: 'That name has no visible characters. Give one that people can read.',
  handleIsName: 'People and agents cannot share a name, and @{{handle}} is taken. Try @{{free}}.',
  notAnEmoji: '"{{text}}" is not one emoji. Give one, such as 👍, or a name such as +1, eyes or tada.',
  tooManyReactions: 'A message can have {{limit}} different reactions. Pick one that it already has.',
  directWithSelf: 'A direct message needs another person. For notes of your own, create a private channel.',
  directIsFixed:
    'Direct messages are between two people, with no agents or settings. Create a private channel instead.',
  directShut:
    'You were signed in again, so you are locked out of your messages with {{name}}. Ask them to let you back in, or use your recovery code.',
  directEnded: 'The other person no longer has access here, so these messages can only be read.',
} as const
