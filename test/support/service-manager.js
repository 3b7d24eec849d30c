// Stands in for systemctl and launchctl: `node service-manager.js FOLDER ARGS...`. It runs the installed command with
// a manager's bare environment, and signals the main process alone.
import { spawn } from 'node:child_process'
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parse } from 'plist'

const [folder, ...args] = process.argv.slice(2)
const [verb, ...rest] = args.filter((arg) => arg !== '--user')
const pidFile = join(folder, 'service.pid')
appendFileSync(join(folder, 'service.calls'), `${args.join(' ')}\n`)

function livePid() {
  try {
    const pid = Number(readFileSync(pidFile, 'utf8'))
    return process.kill(pid, 0) && pid
  } catch {
    return 0
  }
}

async function stop() {
  const pid = livePid()
  if (pid) process.kill(pid, 'SIGTERM')
  while (livePid()) await sleep(20)
  rmSync(pidFile, { force: true })
}

function start([program, ...args]) {
  const child = spawn(program, args, { env: { HOME: process.env.HOME }, cwd: '/', detached: true, stdio: 'ignore' })
  writeFileSync(pidFile, String(child.pid))
  child.unref()
}

function commandOf(name) {
  const unit = readFileSync(join(process.env.HOME, '.config/systemd/user', name), 'utf8')
  const [, program, quoted] = /^ExecStart=(\S+) (".*")$/m.exec(unit)
  return [program, JSON.parse(quoted).replace(/([%$])\1/g, '$1')]
}

if (['restart', 'disable', 'bootout'].includes(verb)) await stop()
if (verb === 'restart') start(commandOf(rest[0]))
if (verb === 'bootstrap') start(parse(readFileSync(rest[1], 'utf8')).ProgramArguments)
if (rest.includes('--property=MainPID')) console.log(livePid())
if (verb === 'print' && !existsSync(pidFile)) process.exit(113)
if (verb === 'print') console.log(`${rest[0]} = {\n\tstate = running\n${livePid() ? `\tpid = ${livePid()}\n` : ''}}`)
