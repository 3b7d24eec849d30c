import { homedir } from 'node:os'
import { join } from 'node:path'
import { type Manager, run } from './manager.ts'

/** Within quotes, systemd still reads backslashes, % specifiers and $ variables. */
const quote = (argument: string) => `"${argument.replace(/["\\]/g, '\\$&').replace(/[%$]/g, '$&$&')}"`

const definition = (script: string) => `[Unit]
Description=Thorp
StartLimitIntervalSec=0

[Service]
ExecStart=/bin/sh ${quote(script)}
Restart=on-failure
RestartSec=5
# Agents' sessions outlive Thorp, and one that runs out of memory takes nothing else with it.
KillMode=process
OOMPolicy=continue

[Install]
WantedBy=default.target
`

const systemctl = (...args: string[]) => run('systemctl', '--user', ...args)

export function systemd(id: string, env: NodeJS.ProcessEnv): Manager {
  const name = `${id}.service`
  return {
    kind: 'systemd',
    name,
    file: join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user', name),
    definition,
    check: () => systemctl('show', '--property=Version'),
    async start() {
      // `enable` also makes systemd read the file again.
      await systemctl('enable', name)
      await systemctl('restart', name)
    },
    async stop() {
      await systemctl('disable', '--now', name)
    },
    pid: async () => Number(await systemctl('show', '--property=MainPID', '--value', name)) || null,
  }
}
