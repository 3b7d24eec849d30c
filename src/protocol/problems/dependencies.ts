export const dependenciesProblems = {
  dependenciesOld:
    'The installed packages may be out of date. This task\'s dependencies have changed, and the setup command can run again only in a sandbox. "thorp doctor" says what one needs.',
  dependenciesFailed:
    "This task's dependencies have changed, and the setup command failed on them in the sandbox. Packages may be missing or out of date.",
} as const
