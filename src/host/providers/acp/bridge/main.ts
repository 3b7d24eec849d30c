// The program that a keeper runs for an ACP agent: `acp-bridge PROGRAM ARG...`. The SDK holds a conversation's state
// in promises, which no journal can rebuild, so it lives here, where it outlasts a restart of Thorp.
import { spawn } from 'node:child_process'
import { Readable, Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import { ndJsonStream } from '@agentclientprotocol/sdk'
import { createClient } from './client.ts'
import { onLines, writeLine } from './lines.ts'
import { relayTools, TOOLS_FLAG } from './stdio-tools.ts'

/** How long to wait for the agent's output to close after it exits, or for it to exit after its output closes. */
const LAST_MOMENT_MS = 1000

function bridge(program: string, args: string[]) {
  const agent = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] })
  const stream = ndJsonStream(Writable.toWeb(agent.stdin), Readable.toWeb(agent.stdout) as ReadableStream<Uint8Array>)
  const client = createClient(stream, (report) => writeLine(JSON.stringify(report)))
  onLines((line) => client.carryOut(JSON.parse(line)))

  /** The bridge ends as its agent did, which is what the keeper records. */
  async function endAs(code: number | null, signal: NodeJS.Signals | null) {
    await Promise.race([client.closed, sleep(LAST_MOMENT_MS)])
    await sleep(0)
    await new Promise((flushed) => process.stdout.write('', flushed))
    if (signal) process.kill(process.pid, signal)
    process.exit(code ?? 1)
  }

  agent.on('exit', endAs).on('error', (error) => {
    console.error(error.message)
    process.exit(1)
  })
  // An agent whose output has closed must not keep working unobserved.
  void client.closed.then(() => sleep(LAST_MOMENT_MS)).then(() => agent.kill('SIGKILL'))
}

const [program = '', ...args] = process.argv.slice(2)
if (program === TOOLS_FLAG) relayTools()
else bridge(program, args)
