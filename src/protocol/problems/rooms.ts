export const roomProblems = {
  notARoom: '#{{name}} is an ordinary channel. Only a project room has a stop switch and a budget.',
  peersUnenforced:
    'Thorp cannot make an ACP agent read-only, so other agents cannot talk to it outside a project room.',
  turnLimitReached: 'Agents have taken {{turns}} turns here without a person. Post a message to let them go on.',
  roomStopped: '#{{name}} is stopped, so nobody was woken. Resume the room, then mention the agent again.',
  roomSwitched: '{{name}} stopped this room. Nothing wakes here until a member resumes it.',
  roomResumed: '{{name}} resumed this room.',
  noSuchPrice: 'The model {{model}} has not been given a price. "thorp price list" shows those that have.',
  budgetReached: 'This room has spent its budget of {{budget}} USD, and is stopped. Raise the budget, then resume it.',
  stoppedBySwitch: '@{{handle}} was stopped with the room. Resume the room, then retry or mention it in this thread.',
  stoppedByPeers:
    '@{{handle}} was stopped because it is now read-only in this channel. Retry, or mention it in this thread.',
  exchangePaused:
    'The agents have reached the limit of turns with no message from a person ({{turns}}), so @{{handle}} waits. {{name}} can continue at the desk.',
  exchangeEnded: 'The exchange was ended, so @{{handle}} was not woken. Mention it to go on.',
  wakeUnknown: '"{{name}}" was not woken or notified: no agent or member of this channel has that name.',
  wakeSelf: '@{{handle}} was not woken: an agent cannot wake itself.',
  wakeClosed: '@{{handle}} was not woken: its owner has not let other agents talk to it here.',
  wakeLimit: '@{{handle}} was not woken: one post wakes at most {{limit}} agents here.',
  wakeProgress: '@{{handle}} was not woken: only a final post wakes an agent.',
  wakeHalted: '@{{handle}} was not woken: this room is stopped.',
  wakeUnfinished: '@{{handle}} was not woken: the run that asked for it did not finish. Mention it to go on.',
} as const
