import type { SetupItem } from '../../../protocol/own-setup.ts'
import type { Json } from '../json.ts'
import type { Wire } from '../provider.ts'

const keyOf = ({ kind, name }: SetupItem) => `${kind} ${name}`

/** Keeps the list of what a session has loaded: its plan's, and what the CLI then says. Each change is an event. */
export function followLoaded(setup: Json, wire: Wire) {
  const planned = setup.loaded as SetupItem[] | undefined
  const items = new Map(planned?.map((item) => [keyOf(item), item]))
  let told = '[]'
  return (news: SetupItem[]): void => {
    for (const item of news) items.set(keyOf(item), item)
    const all = [...items.values()]
    if (!planned || JSON.stringify(all) === told) return
    told = JSON.stringify(all)
    wire.emit({ type: 'loaded', items: all })
  }
}
