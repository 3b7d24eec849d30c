import { asObject, asText, type Json } from '../json.ts'
import type { Wire } from '../provider.ts'

/** `error` is '' when the call succeeded. */
type Then = (result: Json, error: string) => void

/** The client's half of JSON-RPC. Ids count up from 1, so a replay pairs the same answers with the same calls. */
export function createRpc(wire: Pick<Wire, 'send'>) {
  const waiting = new Map<unknown, Then | undefined>()
  let lastId = 0
  return {
    call(method: string, params: Json, then?: Then) {
      waiting.set(++lastId, then)
      wire.send({ id: lastId, method, params })
    },
    settle({ id, result, error }: Json) {
      const then = waiting.get(id)
      waiting.delete(id)
      then?.(asObject(result), error ? asText(asObject(error).message) || JSON.stringify(error) : '')
    },
    isWaiting: () => waiting.size > 0,
  }
}

export type Rpc = ReturnType<typeof createRpc>
