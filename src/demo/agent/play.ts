import { execFile } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { type AgentContext, methods, type SessionUpdate, type ToolCall } from '@agentclientprotocol/sdk'
import type { Step } from '../scenes.ts'

const WORD_MS = 35
const LABEL = '*A scripted reply. The change is real; with a GitHub or Gitea remote it would be a pull request.*'
const PLAIN_LABEL = '*A scripted reply.*'

interface Stage {
  client: AgentContext
  sessionId: string
  cwd: string
  signal: AbortSignal
  post(input: Record<string, unknown>): Promise<void>
}

/** Plays steps in turn. One that is denied or fails ends the scene, with a reply that says so. */
export async function play(steps: Step[], { client, sessionId, cwd, signal, post }: Stage): Promise<void> {
  const update = (update: SessionUpdate) => client.notify(methods.client.session.update, { sessionId, update })

  async function say(text: string) {
    const messageId = randomUUID()
    for (const word of text.split(/(?<= )/)) {
      await update({ sessionUpdate: 'agent_message_chunk', messageId, content: { type: 'text', text: word } })
      await sleep(WORD_MS, undefined, { signal })
    }
  }

  async function isAllowed(toolCall: ToolCall) {
    const { outcome } = await client.request(methods.client.session.requestPermission, {
      sessionId,
      toolCall,
      options: [
        { optionId: 'allow', name: 'Allow', kind: 'allow_once' },
        { optionId: 'reject', name: 'Reject', kind: 'reject_once' },
      ],
    })
    signal.throwIfAborted()
    return outcome.outcome === 'selected' && outcome.optionId === 'allow'
  }

  /** Gives what to tell the person if the tool did not do its work. */
  async function use(call: Omit<ToolCall, 'toolCallId'>, work: () => Promise<string>): Promise<string | undefined> {
    const toolCallId = randomUUID()
    const end = (status: 'completed' | 'failed', text: string) => {
      const content = [{ type: 'content', content: { type: 'text', text } } as const]
      return update({ sessionUpdate: 'tool_call_update', toolCallId, status, content })
    }
    await update({ sessionUpdate: 'tool_call', toolCallId, ...call })
    const asks = call.kind === 'edit' || call.kind === 'execute'
    if (asks && !(await isAllowed({ toolCallId, ...call }))) {
      await end('failed', 'Denied.')
      return `Understood: I won’t ${call.title}, and I have stopped there. Mention me again to have another go.`
    }
    try {
      await end('completed', await work())
    } catch (error) {
      await end('failed', String(error))
      return `I could not ${call.title}, so I have stopped there. The run has the output.`
    }
  }

  async function edit({ edit: file, find, replace }: Extract<Step, { edit: string }>) {
    const path = join(cwd, file)
    const oldText = await readFile(path, 'utf8')
    const newText = oldText.replace(find, () => replace)
    const content = [{ type: 'diff', path, oldText, newText } as const]
    return use({ title: `edit \`${file}\``, name: 'Edit', kind: 'edit', content }, async () => {
      await writeFile(path, newText)
      return `Saved ${file}.`
    })
  }

  function read(file: string) {
    const path = join(cwd, file)
    const call = { title: `read \`${file}\``, name: 'Read', locations: [{ path }] }
    return use({ ...call, kind: 'read' }, () => readFile(path, 'utf8'))
  }

  function run([program, ...args]: [string, ...string[]]) {
    const command = [program, ...args].join(' ')
    const work = async () => (await promisify(execFile)(program, args, { cwd, signal })).stdout
    return use({ title: `run \`${command}\``, name: 'Shell', kind: 'execute', rawInput: { command } }, work)
  }

  async function reply(rawInput: Record<string, unknown>) {
    await use({ title: 'post the reply', name: 'channel_post', rawInput }, () => post(rawInput).then(() => 'Posted.'))
  }

  for (const step of steps) {
    signal.throwIfAborted()
    if ('reply' in step) return reply({ text: `${step.reply}\n\n${LABEL}`, title: step.title })
    if ('say' in step) await say(step.say)
    else {
      const obstacle = await ('read' in step ? read(step.read) : 'edit' in step ? edit(step) : run(step.run))
      if (obstacle) return reply({ text: `${obstacle}\n\n${PLAIN_LABEL}` })
    }
  }
}
