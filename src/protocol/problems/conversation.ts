export const conversationProblems = {
  conversationGone: '{{name}} no longer has this conversation. Try again to start a new one.',
  conversationLive: 'This conversation is open in another program, such as a terminal. Close it there, then try again.',
  anewGone: 'The earlier conversation of @{{handle}} is gone, so it starts a new one from this task’s history.',
  anewUnusable:
    'The earlier conversation of @{{handle}} failed and cannot go on, so it starts a new one from this task’s history.',
  acpSteering: 'It reads a message that steers it only when its turn ends.',
  acpResuming: 'It remembers a task only if it can resume sessions. If not, a follow-up gets the task’s history.',
} as const
