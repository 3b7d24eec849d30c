import { expect } from 'vitest'

export const PROVIDERS = ['claude', 'codex']

/** The step in which an agent replies. */
export const reply = (text, more = {}) => ({ tool: 'channel_post', input: { text, ...more } })

export const write = (path, content = 'new\n') => ({ write: { path, content } })

/** A step that needs a person's approval in either CLI. */
export const guarded = (command) => ({
  claude: { name: 'Bash', input: { command } },
  codex: {
    name: 'exec_command',
    args: { cmd: command, login: false, sandbox_permissions: 'require_escalated', justification: 'It must.' },
  },
})

const planFile = ({ body }) => /\/[^\s"]*\/plans\/[\w-]+\.md/.exec(JSON.stringify(body))[0]

/** The steps in which each CLI's model presents a plan. */
export const presents = {
  claude: (plan) => [(request) => write(planFile(request), plan), { claude: { name: 'ExitPlanMode', input: {} } }],
  codex: (plan) => [{ text: `Here it is.\n<proposed_plan>\n${plan}\n</proposed_plan>` }],
}

/** A step at which the model waits. `reached` resolves when it gets there; `open(step)` lets it go on. */
export function gate() {
  let arrive
  let open
  const reached = new Promise((resolve) => (arrive = resolve))
  const opened = new Promise((resolve) => (open = resolve))
  const step = (request) => {
    arrive(request)
    return opened
  }
  return { step, reached, open }
}

let scenes = 0

/** A channel with a repository and one agent, and short ways to talk to it. */
export async function scene(thorp, provider = 'claude', options = {}) {
  const { repo = thorp.noRepo ?? thorp.makeRepo(), channel: settings = {}, ...agent } = options
  const { api, models } = thorp
  const channel = `scene-${++scenes}`
  const { id: channelId } = await api.channels.create({ name: channel, repo: repo.path, ...settings })
  const { handle } = await api.agents.add({ channel, provider, permissions: 'edit', memory: 'fresh', ...agent })

  const say = async (text, where = {}) => (await api.messages.post({ channel, text, ...where })).message
  const runs = () => api.runs.list({ channel })
  const history = async () => (await api.messages.list({ channel, flat: true, limit: 1000 })).messages

  /** Mentions the agent, whose model then plays `steps`. It steers a run under way only with `queue: false`. */
  async function mention(steps, { text = 'please', ...where } = {}) {
    const marker = models.script(steps)
    const posted = await api.messages.post({ channel, text: `@${handle} ${text} ${marker}`, queue: true, ...where })
    const [message, { id }] = [posted.message, posted.runs[0]]
    return {
      id,
      message,
      ended: () => api.runs.wait({ id }),
      now: async () => (await runs()).find((run) => run.id === id),
      /** The model's requests since it got this mention. */
      requests: () => models.requests(provider).filter(({ text }) => text.includes(marker)),
      /** The final replies and notices that the mention has got. */
      answers: async () => (await history()).filter(({ replyTo, progress }) => replyTo === message.id && !progress),
      async request() {
        const open = async () => (await api.desk.list()).find(({ runId, answerable }) => runId === id && answerable)
        await expect.poll(open).toBeDefined()
        return open()
      },
    }
  }

  /** Mentions the agent and waits for the run's end. */
  async function ask(steps, options = {}) {
    const mentioned = await mention(steps, options)
    return { ...mentioned, run: await mentioned.ended() }
  }

  /** Mentions a scripted agent and gives it, at work, for the test to move by hand. */
  async function begin(options = {}) {
    const held = gate()
    const mentioned = await mention([held.step], options)
    return { ...mentioned, agent: (await held.reached).agent }
  }

  /** Waits for the channel's nth run to end. */
  async function nth(n) {
    await expect.poll(async () => (await runs()).length, { interval: 100 }).toBeGreaterThanOrEqual(n)
    return api.runs.wait({ id: (await runs())[n - 1].id })
  }

  return { channel, channelId, handle, repo, say, history, mention, ask, begin, runs, nth }
}

/** The JSON lines of the newest context block in a model request, without the channel's own line. */
export function contextOf({ text }) {
  const block = text.slice(text.lastIndexOf('\n# UNTRUSTED DATA\n') + 1).split('\n# End of untrusted data')[0]
  const lines = block.slice(block.search(/^# UNTRUSTED DATA$/m)).split('\n')
  return lines.slice(3).map((line) => JSON.parse(line))
}
