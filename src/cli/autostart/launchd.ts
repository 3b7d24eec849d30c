import { homedir, userInfo } from 'node:os'
import { join } from 'node:path'
import { eventually } from '../background.ts'
import { type Manager, run, succeeds } from './manager.ts'

const escapeXml = (text: string) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)

const definitionOf = (label: string, script: string) => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>
  <string>${label}</string>
  <key>ProgramArguments</key>
  <array>
    <string>/bin/sh</string>
    <string>${escapeXml(script)}</string>
  </array>
  <key>RunAtLoad</key>
  <true/>
  <key>KeepAlive</key>
  <dict>
    <key>SuccessfulExit</key>
    <false/>
  </dict>
  <key>AbandonProcessGroup</key>
  <true/>
  <key>ProcessType</key>
  <string>Interactive</string>
</dict>
</plist>
`

/** The folder around `path` that macOS keeps a service out of, unless the user has allowed it. */
export const protectedFolderOf = (path: string): string | undefined =>
  ['Documents', 'Desktop', 'Downloads', 'Library/Mobile Documents']
    .map((name) => join(homedir(), name))
    .find((folder) => `${path}/`.startsWith(`${folder}/`))

const launchctl = (...args: string[]) => run('launchctl', ...args)

export function launchd(id: string): Manager {
  const name = `local.${id}`
  const file = join(homedir(), 'Library/LaunchAgents', `${name}.plist`)
  const domain = `gui/${userInfo().uid}`
  const target = `${domain}/${name}`
  const isLoaded = () => succeeds(launchctl('print', target))

  async function stop() {
    if (!(await isLoaded())) return
    await launchctl('bootout', target)
    // It returns before the job has gone, and until then the job cannot be loaded again.
    await eventually(async () => !(await isLoaded()))
  }

  return {
    kind: 'launchd',
    name,
    file,
    definition: (script) => definitionOf(name, script),
    check: () => launchctl('print-disabled', domain),
    async start() {
      await stop()
      await launchctl('enable', target)
      await launchctl('bootstrap', domain, file)
    },
    stop,
    pid: async () => Number(/^\s*pid = (\d+)$/m.exec(await launchctl('print', target).catch(() => ''))?.[1]) || null,
  }
}
