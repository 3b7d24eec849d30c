import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import which from 'which'
import { guarded } from './scenes.ts'

/** A bare home's PATH has no bubblewrap and no socat, so no sandbox starts there. This adds them, and `more` programs. */
export function addSandbox(bin, ...more) {
  const needed = process.platform === 'linux' ? ['bwrap', 'socat'] : []
  for (const name of [...needed, ...more]) symlinkSync(which.sync(name), join(bin, name))
}

/** A command that prints the page at `url`. It goes through the sandbox's proxy, if there is one, even to loopback. */
export const fetching = (url) => `curl -sS --noproxy '' ${url}`

/** A step that asks to run a command outside the sandbox. */
export const leaving = (command) => ({
  ...guarded(command),
  claude: { name: 'Bash', input: { command, dangerouslyDisableSandbox: true } },
})
