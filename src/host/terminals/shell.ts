import { userInfo } from 'node:os'
import { join } from 'node:path'
import type { TerminalProvider } from '../providers/terminal-provider.ts'

/** These hold in every repository below the task's folder, also in one that an agent makes while the shell is open. */
const GIT_SETTINGS = ['core.fsmonitor=false', 'core.hooksPath=/dev/null', 'safe.bareRepository=explicit']

/** The person's own shell in a task's folder. It is not confined, so nothing that an agent wrote may run unasked. */
export const shell: TerminalProvider = {
  name: 'The shell',

  async plan({ cli, dir }) {
    const env = {
      ...cli.env,
      GIT_CONFIG_PARAMETERS: GIT_SETTINGS.map((setting) => `'${setting}'`).join(' '),
      // direnv's settings may trust every .envrc below the home folder.
      DIRENV_CONFIG: join(dir, 'direnv'),
    }
    return { args: [], env, files: {}, endsOnHangUp: true, setup: {} }
  },

  converse: (_, wire) => ({
    receive({ type }) {
      if (type !== 'start') return
      wire.ready()
      wire.emit({ type: 'idle' })
    },
    offer: ({ id }) => wire.delivery(id, 'lost'),
    answer() {},
    interrupt() {},
    source: () => 'process',
  }),
}

export const shellOf = (env: Record<string, string>): string => env.SHELL || userInfo().shell || '/bin/sh'
