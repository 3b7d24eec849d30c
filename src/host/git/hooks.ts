// Since git 2.54 a hook can also be defined in configuration, where `core.hooksPath` does not reach.

/** Those that the commands which Thorp runs can fire. */
const EVENTS = [
  'reference-transaction',
  'post-index-change',
  'post-checkout',
  'pre-merge-commit',
  'prepare-commit-msg',
  'commit-msg',
  'post-merge',
  'pre-push',
  'pre-auto-gc',
]

/**
 * Turns off all hooks, whatever the configuration says. Git 2.54 is the one version that has configured hooks and no
 * switch for each event.
 */
export const HOOKS_OFF = ['core.hooksPath=/dev/null', ...EVENTS.map((event) => `hook.${event}.enabled=false`)]

/** For git 2.54: a scope without the hooks that these configuration `keys` define. */
export const withoutHooks = (keys: string[]) => ({
  disabled: keys.flatMap((key) => /^(hook\..*)\.event$/s.exec(key)?.[1] ?? []).map((hook) => `${hook}.enabled`),
})
