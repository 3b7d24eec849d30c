// What each command needs when it comes from a hub that this machine has joined. docs/security.md says why.
import type { HostCommands } from '../../protocol/link.ts'
import type { Needs, Order, Verdict } from './needs.ts'

/**
 * - `inside`: it touches only this hub's own tasks, runs and worktrees, or reads an approved clone. Whatever it starts
 *   is in the sandbox. It pushes only to a branch that this machine made for it.
 * - `reads clone`: the same for one with a `source`, and it never runs that source's setup command.
 * - `filtered`: `personal.ts` passes on only what the owner allows of their own sessions.
 * - `summaries`, `terminals`: it is refused without that approval.
 */
type Plain<Sent> = Sent extends { spec: unknown } | { policy: unknown }
  ? never
  : 'filtered' | 'summaries' | 'terminals' | (Sent extends { source: unknown } ? 'reads clone' : 'inside')

/** A function says what the owner must confirm on the machine first. */
export type Rule<Sent> = Plain<Sent> | ((order: Sent) => Promise<Verdict<Sent>>)

/** A new command does not compile until it has its line here. */
export const rulesFor = (needs: Needs): { [Name in keyof HostCommands]: Rule<Order<Name>> } => ({
  profile: 'inside',
  sync: 'inside',
  withdraw: 'inside',
  detect: 'inside',
  checkCommand: 'inside',
  checkSandbox: 'inside',
  listFolders: 'inside',
  checkFolder: 'inside',
  checkSource: 'reads clone',
  propose: 'inside',
  // Only the machine's own hub is ever believed in this.
  acceptProposal: 'inside',
  listChoices: 'reads clone',
  findExisting: 'reads clone',
  readIssue: 'reads clone',
  moveTasks: 'reads clone',

  warm: needs.working,
  prepare: needs.working,
  fetchFiles: 'inside',
  send: 'filtered',
  answer: needs.answer,
  interrupt: 'filtered',
  stop: 'filtered',

  // Commit hooks are confined as their run was.
  save: 'inside',
  saveTask: 'inside',
  change: 'inside',
  diff: 'inside',
  diffTask: 'inside',
  diffFile: 'inside',
  diffSince: 'inside',
  renameBranch: 'inside',
  runCheck: needs.check,
  stopCheck: 'inside',
  startApp: needs.app,
  stopApp: 'inside',
  appLog: 'inside',
  removeWorktree: 'inside',
  listStorage: 'inside',
  cleanWorktree: 'inside',

  publish: needs.publish,
  merge: needs.merge,
  retarget: needs.retarget,
  updateBranch: (pull) => needs.changingPull('askUpdateBranch', pull),
  markReady: (pull) => needs.changingPull('askMarkReady', pull),
  markDraft: (pull) => needs.changingPull('askMarkDraft', pull),
  closePull: (pull) => needs.changingPull('askClosePull', pull),
  cancelMerge: (pull) => needs.changingPull('askCancelMerge', pull),
  updateTask: needs.updateTask,
  findConflicts: 'inside',
  fetchHeads: 'inside',
  pullRequest: 'inside',
  lookAtPull: 'inside',
  mergeMethods: 'inside',
  cleanUpPull: 'inside',

  takeOver: needs.takeOver,
  endTakeover: 'inside',
  previewAdoption: 'terminals',
  adopt: 'terminals',

  watchSessions: 'filtered',
  startTerminal: 'terminals',
  resume: 'terminals',
  resendMessage: 'terminals',
  dismissMessage: 'summaries',
  history: 'summaries',
  recordedUsage: 'summaries',
  changes: 'filtered',
  listPast: 'filtered',
  listSpending: 'filtered',
  findPast: 'filtered',
  sessionAt: 'filtered',
  openTerminal: 'summaries',
  tellTerminal: 'filtered',
  closeTerminal: 'filtered',
})
