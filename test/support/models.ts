import { appendFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { join as commandLine } from 'shlex'
import { startAnthropic } from './mock-anthropic.ts'
import { startOpenai } from './mock-openai.ts'
import { bareHome, scratch, writeFiles } from './scratch.ts'

const TOOLS = fileURLToPath(new URL('../tools/node_modules/.bin', import.meta.url))
const ACP_AGENT = fileURLToPath(new URL('acp-agent.js', import.meta.url))

const codexConfig = (url) => `model = "gpt-6.3-astra"
model_provider = "mock"
check_for_update_on_startup = false

[model_providers.mock]
name = "Mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

[analytics]
enabled = false

[features]
plugins = false
apps = false
daemon_updates = false
daemon_auto_start = false
default_mode_request_user_input = true
`

/**
 * Puts the real CLIs and an ACP agent into `bin` and points them at scripted models.
 *
 * `script(steps)` returns a marker to put in a prompt; the newest marker in a conversation plays, one step for each
 * model request. With no marker, or past the last step, the model says "ok". The steps:
 *
 *   { text }                         a message, streamed in small pieces; it may also accompany any call below
 *   { text, onPiece }                calls `onPiece(piece)` after each piece, and waits for it
 *   { shell }                        a command
 *   { write: { path, content } }     a new file, by the provider's edit tool
 *   { tool, input }                  one of Thorp's tools
 *   { ask: { question, options } }   a question, with its options' labels
 *   { subagent: steps }              starts a sub-agent in the background; `spawnWith` adds to Codex's arguments
 *   { status, resetsAt, noCredit }   an HTTP error, at each attempt; `resetsAt` (epoch ms) makes a 429 a usage limit
 *   { cached: true }                 with any step: 40 of Claude's 100 input tokens are cached, as Codex's always are
 *   { thinking }                     with any step: reasoning that comes before it
 *   { also: steps }                  with any call: more calls in the same response
 *   { inputTokens }                  with any step: the context's size. A full one makes the CLI ask for a summary
 *   { silent: true }                 ends the turn with no text
 *   { claude: { name, input }, codex: { name, args | input, namespace } }   a call in the provider's own terms
 *                                    (the ACP agent takes Claude Code's)
 *   async (request) => step          holds the model until it resolves
 */
async function startModels({ home, bin }) {
  const scripts = new Map()

  function script(steps) {
    const marker = `script-${scripts.size + 1}-plays`
    scripts.set(marker, steps)
    return marker
  }

  async function stepAt(marker, index, request) {
    const steps = scripts.get(marker) ?? []
    // A CLI may prompt a silent model again.
    const entry = steps[index] ?? (steps.at(-1)?.silent ? steps.at(-1) : { text: 'ok' })
    const step = typeof entry === 'function' ? await entry(request) : entry
    return step.subagent ? { ...step, spawn: script(step.subagent) } : step
  }

  const mocks = {
    claude: await startAnthropic(stepAt),
    codex: await startOpenai(stepAt),
    acp: await startAnthropic(stepAt),
  }
  for (const name of ['claude', 'codex']) symlinkSync(realpathSync(join(TOOLS, name)), join(bin, name))
  const acp = commandLine([process.execPath, ACP_AGENT, mocks.acp.url])
  writeFileSync(join(bin, 'acp'), `#!/bin/sh\nexec ${acp} "$@"\n`, { mode: 0o755 })
  writeFiles(home, { '.claude/settings.json': '{}\n', '.codex/config.toml': codexConfig(mocks.codex.url) })

  return {
    env: {
      ANTHROPIC_BASE_URL: mocks.claude.url,
      ANTHROPIC_API_KEY: 'sk-ant-mock-00000000000000000000000000',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      MOCK_API_KEY: 'mock-key',
    },
    script,
    /** The command that starts the ACP agent; acp-agent.js lists the traits. */
    acpCommand: (...traits) => commandLine(['acp', ...traits]),
    /** Each is `{ at, headers, body, system, text, toolResults }`; `text` is all that was sent in the user's role. */
    requests: (provider) => mocks[provider].requests,
    close() {
      for (const mock of Object.values(mocks)) mock.close()
    },
  }
}

/** A scratch folder with a bare home, whose CLIs talk to scripted models. */
export async function modelHome() {
  const { dir, remove } = scratch()
  const { home, bin, env } = bareHome(dir)
  const models = await startModels({ home, bin })
  function close() {
    models.close()
    remove()
  }
  return { dir, home, bin, env: { ...env, ...models.env }, models, close }
}

/** Records in a home what a person would have answered on first running each CLI's terminal UI in `folders`. */
export function trustFolders({ HOME, ANTHROPIC_API_KEY }, folders) {
  const claude = {
    hasCompletedOnboarding: true,
    hasSeenAutoDefaultNudge: true,
    customApiKeyResponses: { approved: [ANTHROPIC_API_KEY.slice(-20)], rejected: [] },
    projects: Object.fromEntries(folders.map((folder) => [folder, { hasTrustDialogAccepted: true }])),
  }
  writeFiles(HOME, { '.claude.json': JSON.stringify(claude) })
  for (const folder of folders) {
    appendFileSync(
      join(HOME, '.codex/config.toml'),
      `\n[projects.${JSON.stringify(folder)}]\ntrust_level = "trusted"\n`,
    )
  }
}
