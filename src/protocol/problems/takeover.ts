export const takeoverProblems = {
  takenOver: '{{name}} took this task over, so @{{handle}} was stopped. Its work so far is saved.',
  handedBack: '{{name}} handed this task back. The files that they changed are saved with it.',
  taskTaken: '{{name}} has taken this task over. Try again once they have handed it back.',
  taskNotYours: 'No agent of yours has worked on this task. Mention one of yours in its thread first.',
  taskOver: 'This task is merged, or its channel has another repository now. Mention an agent to start a new one.',
  taskElsewhere: 'The latest work on this task is on another machine, and is not pushed. Publish it there first.',
  takeoverUnfit:
    '@{{handle}} is an ACP agent, which has no terminal to continue in. Open the task in a shell or an editor instead.',
  terminalOfTask: 'This session belonged to a task. To continue it, take that task over again.',
  terminalIsShell: 'This is a plain shell, with no agent to take a message. Type in its terminal.',
  adopted: '{{name}} brought this task in from a session of {{provider}}. Mention @{{handle}} in its thread to go on.',
  adoptInTask: 'This session is part of a task already. Continue in that task’s thread.',
  adoptOtherRepository:
    'This session works in {{folder}}, and the channel in {{repository}}. Choose a channel of the same repository.',
  adoptNoAgent: 'You have no {{provider}} agent on the machine of this session in #{{channel}}. Add one there first.',
  adoptChanged: 'The folder has changed since the preview. Review what will be copied, then try again.',
} as const
