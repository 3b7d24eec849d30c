// Writes transcripts in the providers' shapes, for sizes and faults that the real CLIs would take too long to make.
import { randomUUID } from 'node:crypto'
import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from './scratch.ts'

const timestamp = '2026-03-01T10:00:00.000Z'
const line = (row) => `${JSON.stringify(row)}\n`

const claudeRow = (type, content, cwd, more = {}) =>
  line({ isSidechain: false, type, message: { role: type, content }, timestamp, cwd, ...more })
const codexRow = (type, payload) => line({ timestamp, type, payload })
const codexItem = (type, text) =>
  codexRow('event_msg', { type: 'item_completed', item: { type, content: [{ type: 'text', text }] } })

export const rows = {
  claude: {
    path: (id, cwd) => `.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/${id}.jsonl`,
    head: (_id, cwd, more) => line({ type: 'mode' }) + line({ type: 'attachment', cwd, attachment: {}, ...more }),
    prompt: (text) => claudeRow('user', text),
    text: (text) => claudeRow('assistant', [{ type: 'text', text }]),
    call: (command) => claudeRow('assistant', [{ type: 'tool_use', id: 'c', name: 'Bash', input: { command } }]),
    output: (content) => claudeRow('user', [{ tool_use_id: 'c', type: 'tool_result', content }]),
  },
  codex: {
    path: (id) => `.codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-${id}.jsonl`,
    head: (id, cwd, more) => codexRow('session_meta', { id, cwd, originator: 'codex-tui', source: 'cli', ...more }),
    prompt: (text) => codexRow('event_msg', { type: 'task_started' }) + codexItem('UserMessage', text),
    text: (text) => codexItem('AgentMessage', text),
    call: (cmd) =>
      codexRow('response_item', {
        type: 'function_call',
        call_id: 'c',
        name: 'exec_command',
        arguments: JSON.stringify({ cmd }),
      }),
    output: (output) => codexRow('response_item', { type: 'function_call_output', call_id: 'c', output }),
  },
}

/** `said` is a list of `[kind, text]`. `head` adds to the first line, and `age` is in seconds. */
export function writeTranscript(home, provider, said, { cwd = '/work/app', head = {}, age = 0 } = {}) {
  const [id, format] = [randomUUID(), rows[provider]]
  const name = format.path(id, cwd)
  writeFiles(home, { [name]: format.head(id, cwd, head) + said.map(([kind, text]) => format[kind](text)).join('') })
  const changed = Date.now() / 1000 - age
  utimesSync(join(home, name), changed, changed)
  return { provider, providerSessionId: id, path: join(home, name) }
}

/** Text with a natural spread of words, the same for the same seed. */
export function prose(seed, length) {
  let [state, text] = [seed + 1, '']
  while (text.length < length) {
    state = (state * 48_271) % 2_147_483_647
    text += `w${Math.floor(50_000 ** (state / 2_147_483_647)).toString(36)} `
  }
  return text
}
