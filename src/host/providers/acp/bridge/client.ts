import { setImmediate as nextTick } from 'node:timers/promises'
import {
  type AuthMethod,
  client,
  type LoadSessionResponse,
  type McpServer,
  methods,
  type NewSessionResponse,
  PROTOCOL_VERSION,
  RequestError,
  type Stream,
} from '@agentclientprotocol/sdk'
import { errorOf, type Problem, ProblemError } from '../../../../protocol/problem.ts'
import { TOOL_SERVER } from '../../../../protocol/tools.ts'
import { type Failure, problemOf } from '../../failures.ts'
import type { Order, Report } from '../frames.ts'
import { product } from '../product.ts'
import { stdioServer } from './stdio-tools.ts'

const { initialize, session } = methods.agent
const AUTH_REQUIRED = RequestError.authRequired().code

/** ACP's client side. It offers no files and no terminal, so the agent acts by itself and Thorp only answers. */
export function createClient(stream: Stream, report: (report: Report) => void) {
  const asks = new Map<string, (optionId?: string) => void>()
  let [sessionId, askCount] = ['', 0]
  let signIns: AuthMethod[] = []
  let modes: NewSessionResponse['modes']
  /** A prompt waits for the change of mode before it, and is not sent if that failed. */
  let inMode = Promise.resolve(true)

  const connection = client({ name: 'thorp' })
    .onNotification(methods.client.session.update, ({ params }) => {
      if (params.sessionId === sessionId) report({ type: 'update', update: params.update })
    })
    .onRequest(methods.client.session.requestPermission, async ({ params, signal }) => {
      const id = `request-${++askCount}`
      const answered = new Promise<string | undefined>((resolve) => {
        asks.set(id, resolve)
        signal.addEventListener('abort', () => resolve(undefined))
      })
      await reportInOrder({ ...params, type: 'asked', id })
      const optionId = await answered
      asks.delete(id)
      report({ type: 'settled', id })
      return { outcome: optionId === undefined ? { outcome: 'cancelled' } : { outcome: 'selected', optionId } }
    })
    .connect(stream)
  const { agent } = connection

  /** The SDK may still be handing over updates that came before. */
  const reportInOrder = (frame: Report) => nextTick().then(() => report(frame))

  /** Anything but the agent's own refusal means that the connection is lost, and its exit says more. */
  function problemFor(error: unknown, failure: Failure, model = ''): Problem {
    if (error instanceof ProblemError) return error.problem
    if (!(error instanceof RequestError)) throw error
    const detail = [error.message, error.data && JSON.stringify(error.data)].filter(Boolean).join('\n')
    if (error.code !== AUTH_REQUIRED) return problemOf(product, failure, { detail, model })
    const ways = signIns.map(({ name, description }) => description ?? name)
    return { code: 'acpSignedOut', detail: [error.message, ...ways].join('\n') }
  }

  /** Sets the model if one is wanted, and gives the one in use. */
  async function chooseModel(
    { configOptions }: Pick<NewSessionResponse, 'configOptions'>,
    model: string,
  ): Promise<string | undefined> {
    const choice = configOptions?.find(({ category }) => category === 'model')
    if (!model) return choice && String(choice.currentValue)
    if (!choice) throw new ProblemError('acpNoModelChoice')
    await agent.request(session.setConfigOption, { sessionId, configId: choice.id, value: model }).catch((error) => {
      throw errorOf(problemFor(error, 'modelUnknown', model))
    })
    return model
  }

  async function open({ cwd, model, tools, resume }: Extract<Order, { type: 'open' }>): Promise<Report> {
    const hello = await agent.request(initialize, { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} })
    const version = hello.protocolVersion
    if (version !== PROTOCOL_VERSION) throw new ProblemError('acpVersion', { version })
    signIns = hello.authMethods ?? []
    const headers = Object.entries(tools.headers).map(([name, value]) => ({ name, value }))
    const server: McpServer = hello.agentCapabilities?.mcpCapabilities?.http
      ? { type: 'http', name: TOOL_SERVER, url: tools.url, headers }
      : stdioServer(tools)
    const place = { cwd, mcpServers: [server] }
    const { sessionCapabilities, loadSession } = hello.agentCapabilities ?? {}
    const canResume = Boolean(sessionCapabilities?.resume || loadSession)

    async function reopen(sessionId: string) {
      if (!canResume) throw errorOf(problemOf(product, 'conversationGone'))
      const method = sessionCapabilities?.resume ? session.resume : session.load
      const loaded = await agent
        .request<LoadSessionResponse>(method, { ...place, sessionId })
        .catch((error) => Promise.reject(errorOf(problemFor(error, 'conversationGone'))))
      // Loading replays the whole conversation, which must not be reported as new.
      await nextTick()
      return { ...loaded, sessionId }
    }

    const opened = resume ? await reopen(resume) : await agent.request<NewSessionResponse>(session.new, place)
    sessionId = opened.sessionId
    modes = opened.modes
    return { type: 'ready', ...(canResume && { sessionId }), model: await chooseModel(opened, model) }
  }

  async function setPlanning(on: boolean): Promise<boolean> {
    const ids = modes ? [modes.currentModeId, ...modes.availableModes.map(({ id }) => id)] : []
    const modeId = ids.find((id) => (id === 'plan') === on)
    try {
      if (modeId) await agent.request(session.setMode, { sessionId, modeId })
      else if (on) throw errorOf(problemOf(product, 'noPlanMode'))
      return true
    } catch (error) {
      report({ type: 'refused', problem: problemFor(error, 'noPlanMode') })
      return false
    }
  }

  async function obey(order: Order): Promise<void> {
    switch (order.type) {
      case 'open':
        return report(
          await open(order).catch((error) => ({ type: 'refused', problem: problemFor(error, 'cliRefused') })),
        )
      case 'plan':
        inMode = setPlanning(order.on)
        return void (await inMode)
      case 'prompt':
        if (!(await inMode)) return
        return agent.request(session.prompt, { sessionId, prompt: [{ type: 'text', text: order.text }] }).then(
          (response) => reportInOrder({ ...response, type: 'stopped' }),
          (error) => reportInOrder({ type: 'failed', problem: problemFor(error, 'turnFailed') }),
        )
      case 'answer':
        return asks.get(order.id)?.(order.optionId)
      case 'cancel': {
        // It must not overtake the prompt that it ends.
        await inMode
        const sent = agent.notify(session.cancel, { sessionId })
        for (const settle of asks.values()) settle()
        return sent
      }
    }
  }

  return {
    closed: connection.closed,
    carryOut: (order: Order): void => void obey(order).catch((error) => connection.close(error)),
  }
}
