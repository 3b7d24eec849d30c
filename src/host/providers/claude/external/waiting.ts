import type { Problem } from '../../../../protocol/problem.ts'
import type { SessionRequest } from '../../../../protocol/session-events.ts'
import { summarize } from '../../display.ts'
import type { Digest } from '../../transcripts/digest.ts'
import { product } from '../product.ts'
import { toRequest } from '../requests.ts'
import type { RegistryEntry } from './registry.ts'

/** These stay open for as long as a sub-agent works, so a request during them is that sub-agent's. */
const SPAWNING = ['Agent', 'Task']

export const answerPlace = ({ jobId }: RegistryEntry): Problem =>
  jobId
    ? { code: 'externalAnswerAttached', params: { command: `claude attach ${jobId}` } }
    : { code: 'externalAnswerThere', params: { name: product.name } }

/**
 * What a waiting session waits for. The registry says only that it waits; the transcripts, a moment later, say which
 * calls are open. The id stays the same while that fills in.
 */
export function requestOf(entry: RegistryEntry, agents: { id: string; digest: Digest }[]): SessionRequest {
  const common = { id: `wait-${entry.statusUpdatedAt}`, answerIn: answerPlace(entry) }
  const fits = (name: string) =>
    name === 'AskUserQuestion'
      ? entry.waitingFor === 'input needed'
      : entry.waitingFor === 'permission prompt' && !SPAWNING.includes(name)
  // Each agent asks about its calls in their order.
  const candidates = agents.flatMap(({ id, digest }) => {
    const open = [...digest.open.values()].find(({ call, running }) => call && !running && fits(call.name))
    return open ? { agent_id: id, tool_name: open.call?.name, input: open.call?.input, tool: open.tool } : []
  })
  const [only, another] = candidates
  if (only && !another) return { ...toRequest(common.id, only, entry.cwd, null), ...common }
  const calls = candidates.map(({ tool }) => tool.summary || tool.name).join(' | ')
  return { ...common, kind: 'attention', summary: summarize(calls || entry.waitingFor) }
}
