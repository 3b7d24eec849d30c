import type { Api } from '../../protocol/client.ts'
import type { MessagePage } from '../../protocol/model.ts'
import type { Mirror } from './mirror.ts'
import { applyPage, type Place, placeKey } from './state.ts'

const PAGE = 50
const LARGEST_PAGE = 1000
/** A refresh that has not reached the oldest loaded message by now gives up the reader's place. */
const REFRESH_LIMIT = 5000

export function createFeeds(api: Api, mirror: Mirror) {
  const loaded = (place: Place) => mirror.store.getState().feeds[placeKey(place)]?.messages ?? []
  const list = ({ channelId, threadId }: Place, limit: number, before?: number) =>
    api.messages.list({ channel: channelId, thread: threadId ?? undefined, limit, before })

  /** The newest page, or on a refresh all that was loaded and all that came since. */
  async function newest(place: Place): Promise<MessagePage> {
    const known = loaded(place)
    const oldest = known[0]?.seq
    let page = await list(place, Math.min(known.length + PAGE, LARGEST_PAGE))
    if (oldest === undefined) return page
    while (page.more && (page.messages[0]?.seq ?? 0) > oldest && page.messages.length < REFRESH_LIMIT) {
      const { messages, runs, more } = await list(place, LARGEST_PAGE, page.messages[0]?.seq)
      page = { messages: [...messages, ...page.messages], runs: [...runs, ...page.runs], more }
    }
    const messages = page.messages.filter(({ seq }) => seq >= oldest)
    return { ...page, messages, more: page.more || messages.length < page.messages.length }
  }

  return {
    load: (place: Place) =>
      mirror.fetch(
        () => newest(place),
        (state, page) => applyPage(state, place, page, false),
      ),
    loadOlder: (place: Place) =>
      mirror.fetch(
        () => list(place, PAGE, loaded(place)[0]?.seq),
        (state, page) => applyPage(state, place, page, true),
      ),
  }
}
