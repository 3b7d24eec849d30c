export const gitProblems = {
  gitMissing: 'Git was not found on this machine. Install git 2.30 or later, then try again.',
  gitFailed: '"git {{command}}" failed. Fix what git reports, then try again.',
  folderRelative: '"{{folder}}" is not a full path. Give one that starts with / or ~.',
  folderMissing: 'There is no folder at {{folder}}. Check the path, or pick another folder.',
  folderUnreadable: 'Thorp may not read {{folder}}. Change its permissions, or pick another folder.',
  notRepository: '{{folder}} is not in a Git repository. Run "git init" there and commit, or pick another folder.',
  bareRepository: '{{folder}} is a bare repository or a .git folder, with no files to work on. Pick a checkout of it.',
  noCommits: 'The repository at {{folder}} has no commits on any branch yet. Make a first commit, then try again.',
  subfolderMissing: 'The folder {{folder}} is not on {{branch}}. Commit and push it, or pick another folder.',
  worktreeFailed: 'Thorp could not make a worktree for this run. Fix the cause below, then try again.',
  worktreeGone:
    "The run's worktree at {{worktree}} was deleted, with any changes that were not committed. Mention the agent again to redo them.",
  setupFailed: 'The setup command failed. Fix it, or change it in the channel, then try again.',
  setupTimedOut:
    'The setup command was stopped after {{seconds}} seconds. Make sure that it ends by itself, then try again.',
  baseMayBeOld:
    'Thorp could not fetch from {{remote}}, so this run starts from what was last fetched, which may be old.',
  configChanged:
    'The git configuration of {{folder}} changed while an agent was working ({{keys}}), so Thorp will not check out, fetch or push there. Undo the change, or if it is your own, delete {{record}} to accept it. Then try again.',
  mergeConflict:
    'The work on {{local}} conflicts with what was pushed to {{branch}} meanwhile ({{files}}). Both are kept. Merge them, or ask the agent to merge {{remote}}/{{branch}}.',
  workSplit:
    'The agent left work that could not be merged into {{branch}}. It is kept on {{other}}; merge what you need.',
  commitsKept:
    'The agent left commits outside the task’s branch. They are not pushed, and are kept in your repository on {{other}}.',
  stashKept:
    'The agent left changes in a stash. They are not pushed; "git stash apply {{other}}" in your repository brings them back.',
  commitsUnreadable:
    "Some of the agent's commits are damaged, or need objects from another repository, so only its files were saved. The commits are kept in {{worktree}}.",
  repositoryMoved:
    'The repository is no longer at {{folder}}. No work is lost. Point the channel at its new folder, then retry.',
  workLeftBehind:
    'Some changes cannot be committed, since they are in a nested repository or in files that came from the setup ({{files}}). They are kept in {{worktree}}; copy what you need.',
  runUnknown: 'This machine has no saved work for that run. Mention the agent again.',
  recordUnreadable: '{{file}} is damaged or was written by a newer Thorp. Upgrade Thorp, or delete that file.',
  noRemote: 'The repository has no remote, so the work stays on its local branch. Add a remote, then retry.',
  remoteUnreachable: 'Thorp could not reach {{remote}}. Check the address and your connection, then retry.',
  remoteSignedOut:
    'Git is not signed in to {{remote}}. Make "git push" work there without a prompt, with a credential helper, an SSH agent or a token, then retry.',
  baseNotPushed: '{{remote}} has no branch {{branch}} to propose the change to. Push {{branch}} first, then retry.',
  pushRefused: '{{remote}} refused the push. Fix the cause below, then retry.',
  lfsPushFailed: 'The Git LFS files could not be uploaded, so nothing was pushed. Fix the cause below, then retry.',
  signingFailed:
    'Git could not sign the commits, so nothing was pushed. The work is saved. Make your signing key available, then retry.',
  hookRefused:
    "The repository's {{hook}} hook refused the work, so it was not pushed. It is saved. Tell the agent what to change, or publish it as it is.",
  hookHandedBack:
    "@{{handle}}, the repository's {{hook}} hook refused your work. Fix what it reports (try {{turn}} of {{limit}}).",
  checkHandedBack: '@{{handle}}, the check failed on your work. Fix what it reports (try {{turn}} of {{limit}}).',
  checkAndBaseFailed:
    '@{{handle}}, the check failed on your work, and it fails without your change too. Fix the failures that your change caused (try {{turn}} of {{limit}}).',
  checkUnapproved:
    'The check command of #{{channel}} is not approved on the machine {{name}}. Its owner must review it, then run this on that machine: thorp host allow --check {{channel}}',
  noCheckCommand: '#{{channel}} has no check command. Set one in the channel’s settings.',
  nothingToCheck: 'This task has changed nothing, so there is nothing to check.',
  checkBusy: 'Somebody is working on this task. Run its check once they have finished.',
  checkOutdated: 'The work changed before its check began. Run the check again.',
  checkStopped: 'The check was stopped before it ended. Run it again.',
  hooksNotRun:
    'The repository\'s commit hooks were not run, since no sandbox can start on this machine. "thorp doctor" says what it needs.',
  setupNotRun:
    'The setup command was not run, since {{branch}} is not the channel\'s base and no sandbox can start on this machine. "thorp doctor" says what it needs.',
  branchNameInvalid: '"{{branch}}" is not a valid branch name. Use letters, digits, hyphens and slashes.',
  branchNameTaken: 'The name {{branch}} is taken, or clashes with another branch. Pick another.',
  branchIsPushed: '{{branch}} has been pushed, so it keeps its name. For another name, begin a new task.',
  branchMissing: 'The repository has no branch {{branch}} to start from. Check the name, or push that branch first.',
  branchIsBase:
    '{{branch}} is a base or default branch, and Thorp never pushes to one. To work on top of it, make it the base of a new task.',
  notOurPull:
    "{{link}} is not a pull request of this channel's repository. Check the link, or post in that repository's channel.",
  readyRefused: 'The forge would not mark pull request #{{number}} as ready. Fix the cause below, then try again.',
  pullHasBase: 'A pull request keeps its own base. Give either a base or a pull request to continue.',
  issueUnread: 'Thorp could not read the issue at {{link}}, so the agent has only its address.',
} as const
