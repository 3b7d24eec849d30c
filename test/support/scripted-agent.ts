import { randomUUID } from 'node:crypto'
import { execa } from 'execa'
import { tools } from '../../src/protocol/tools.ts'
import { addUnlisted } from '../../src/protocol/usage.ts'
import { writeFiles } from './scratch.ts'

/** What each step of a script costs. */
const STEP_USAGE = { usd: 0.001, inputTokens: 100, outputTokens: 10 }

/** The scripts that agents play and what they were given, as `models.ts` has them for the real CLIs. */
export function scriptedModels() {
  const scripts = new Map()
  const requests = []
  return {
    script(steps) {
      const marker = `script-${scripts.size + 1}-plays`
      scripts.set(marker, steps)
      return marker
    },
    stepsIn: (text) => scripts.get(text.match(/script-\d+-plays/g)?.at(-1)) ?? [],
    note: (request) => requests.push(request),
    requests: (provider) => requests.filter((request) => request.provider === provider),
    acpCommand: () => 'acp',
  }
}

/**
 * One session with no CLI behind it. It plays the script that its prompt names, or a test moves it by hand.
 * `report(events)` and `callTool(call)` reach the hub; each method resolves once the hub has recorded it.
 */
export function scriptedAgent({ spec, place, env, models, conversations, report, callTool }) {
  const usage = { usd: null, inputTokens: 0, outputTokens: 0 }
  const waiting = new Map()
  const providerSessionId = spec.resume ?? randomUUID()
  if (!spec.resume) conversations.set(providerSessionId, [])
  const prompts = conversations.get(providerSessionId)
  /** The messages that steer it and that it has not read, as `{ key, text }`. */
  const unread = []
  let turn = new AbortController()
  let ended = false

  const emits = async (...events) => void (ended || (await report(events)))

  async function opens(request) {
    const id = randomUUID()
    const answered = new Promise((resolve) => waiting.set(id, resolve))
    await emits({ type: 'request-opened', request: { id, ...request } })
    return answered
  }

  async function uses(name, summary, subagentId, work) {
    const id = randomUUID()
    await emits({ type: 'tool-started', tool: { id, name, summary, subagentId } })
    const { text, isError } = await work()
    await emits({ type: 'tool-ended', id, ok: !isError, output: text })
    return text
  }

  async function permitted(summary, subject, subagentId) {
    const { reach, edge } = spec.policy
    if (reach !== 'read' || edge === 'deny') return reach !== 'read'
    return (await opens({ kind: 'permission', summary, subject, subagentId })).type === 'approve'
  }

  const DENIED = { text: 'Denied.', isError: true }

  const agent = {
    spec,
    cwd: place.cwd,
    /** Any session events, for what has no word below. */
    emits,
    works: () => emits({ type: 'working' }),
    unread,

    /** Takes in the messages that steer it, and gives their text. */
    async reads() {
      const messages = unread.splice(0)
      prompts.push(...messages.map(({ text }) => text))
      await emits(...messages.map(({ key }) => ({ type: 'read', key })))
      return messages.map(({ text }) => text).join('\n')
    },

    says: (text, subagentId) => emits({ type: 'text', text, subagentId }),
    posts: (text, more = {}) => agent.calls('channel_post', { text, ...more }),
    goesIdle: () => emits({ type: 'turn-ended', outcome: 'completed' }, { type: 'idle' }),
    fails: (problem = { code: 'turnFailed' }) => emits({ type: 'failed', problem }, { type: 'idle' }),

    async exits(problem) {
      turn.abort()
      const last = emits({ type: 'exited', problem })
      ended = true
      await last
    },

    /** With `usd: null`, work that has no price, which may be a `model`'s. */
    spends({ usd, inputTokens, outputTokens } = STEP_USAGE, model = '') {
      const tokens = { input: inputTokens, cacheRead: inputTokens / 2, output: outputTokens }
      if (model) Object.assign(usage, addUnlisted(usage.unlisted, { [model]: tokens }))
      if (usd === null) usage.unpriced = (usage.unpriced ?? 0) + (model ? inputTokens + outputTokens : 1)
      else usage.usd += usd
      usage.inputTokens += inputTokens
      usage.outputTokens += outputTokens
      return emits({ type: 'usage', usage: { ...usage } })
    },

    /** Calls one of Thorp's tools, and gives the text of its result. */
    calls: (name, given = {}, subagentId = undefined) =>
      uses(name, name, subagentId, () => {
        const { data: input, error } = tools[name].input.safeParse(given)
        if (error) return { text: error.message, isError: true }
        return callTool({ callId: randomUUID(), fromSubagent: Boolean(subagentId), name, input })
      }),

    /** Asks a question, and gives the answer. */
    asks(text, labels = [], subagentId = undefined) {
      const questions = [{ id: 'question', text, options: labels.map((label) => ({ label })), multiple: false }]
      return opens({ kind: 'question', summary: text, questions, subagentId })
    },

    /** Presents a plan, and gives the answer. */
    plans: (plan) => opens({ kind: 'plan', summary: 'A plan', plan }),

    /** Asks for permission as a CLI does at an `edge`, and gives the answer. */
    requests: (subject, edge = undefined) =>
      opens({ kind: 'permission', summary: subject.command ?? subject.host ?? subject.name, subject, edge }),

    /** Runs a command, and gives its output. At the level `ask` it waits for a person, as `writes` does. */
    runs: (command, subagentId) =>
      uses('Bash', command, subagentId, async () => {
        if (!(await permitted(command, { type: 'command', command }, subagentId))) return DENIED
        const options = { cwd: place.cwd, env, extendEnv: false, reject: false, all: true, cancelSignal: turn.signal }
        const { all, failed } = await execa('sh', ['-c', command], options)
        return { text: all, isError: failed }
      }),

    writes: (path, content = 'new\n', subagentId = undefined) =>
      uses('Write', path, subagentId, async () => {
        if (!place.inRepository) throw new Error('An agent can write only in a scene with `repo: thorp.makeRepo()`')
        const subject = { type: 'edit', paths: [path], diff: `+${content}` }
        if (!(await permitted(path, subject, subagentId))) return DENIED
        writeFiles(place.cwd, { [path]: content })
        return { text: 'Written.' }
      }),
  }

  /** Plays the steps that `models.ts` lists, and `{ fails: problem }`. Resolves with the problem, if any. */
  async function play(steps, signal, subagentId) {
    const toolResults = []
    const children = []
    for (let index = 0; !signal.aborted; index++) {
      const { provider, brief: system } = spec
      const request = { provider, system, text: prompts.join('\n'), toolResults: [...toolResults], agent }
      models.note(request)
      const entry = steps[index] ?? { text: 'ok' }
      const step = typeof entry === 'function' ? await entry(request) : entry
      if (signal.aborted) return
      if (step.status || step.fails) return step.fails ?? { code: 'turnFailed' }
      await agent.spends()
      if (step.text) await agent.says(step.text, subagentId)
      if (signal.aborted) return
      if (step.tool) toolResults.push(await agent.calls(step.tool, step.input, subagentId))
      else if (step.shell) toolResults.push(await agent.runs(step.shell, subagentId))
      else if (step.write) toolResults.push(await agent.writes(step.write.path, step.write.content, subagentId))
      else if (step.ask) toolResults.push(await agent.asks(step.ask.question, step.ask.options, subagentId))
      else if (step.subagent) children.push(delegate(step.subagent, signal))
      else break
    }
    await Promise.all(children)
  }

  async function delegate(steps, signal) {
    const id = randomUUID()
    await emits({ type: 'subagent-started', id, description: 'A helper' })
    await play(steps, signal, id)
    await emits({ type: 'subagent-ended', id })
  }

  /** What its host does to it. */
  const controls = {
    /** With a `key` the message steers, and waits until the test has the agent read it. */
    async prompt(text, key) {
      if (key) return unread.push({ key, text })
      if (!prompts) return agent.exits({ code: 'conversationGone', params: { name: spec.provider } })
      prompts.push(text)
      turn = new AbortController()
      const { signal } = turn
      await emits({ type: 'info', providerSessionId }, { type: 'working' })
      const problem = await play(models.stepsIn(text), signal)
      if (!signal.aborted) await (problem ? agent.fails(problem) : agent.goesIdle())
    },
    async answer(id, answer) {
      const resolve = waiting.get(id)
      if (!waiting.delete(id)) return
      await emits({ type: 'request-closed', id })
      resolve(answer)
    },
    async interrupt() {
      turn.abort()
      const closed = [...waiting.keys()].map((id) => ({ type: 'request-closed', id }))
      waiting.clear()
      await emits(...closed, { type: 'turn-ended', outcome: 'interrupted' }, { type: 'idle' })
    },
    stop: () => agent.exits(),
    abandon: () => turn.abort(),
  }

  return { agent, controls }
}
