import type { Api } from '../api.ts'
import { type Proposing, proposingPulls } from '../proposing.ts'

/** A draft is a pull request whose title begins with one of these, unless the site has set others. */
const DRAFT_MARK = /^\s*(WIP:|\[WIP\])\s*/i

export const asDraft = (title: string): string => (DRAFT_MARK.test(title) ? title : `WIP: ${title}`)

export const proposing = (api: Api): Proposing => ({
  // An issue's comments come all at once, whichever page is asked for.
  ...proposingPulls(api, async <Item>(path: string) => (await api(path)) as Item[]),
  async markReady(number) {
    const { title } = (await api(`pulls/${number}`)) as { title: string }
    if (DRAFT_MARK.test(title)) await api(`pulls/${number}`, { title: title.replace(DRAFT_MARK, '') }, 'PATCH')
  },
  async markDraft(number) {
    const { title } = (await api(`pulls/${number}`)) as { title: string }
    if (!DRAFT_MARK.test(title)) await api(`pulls/${number}`, { title: asDraft(title) }, 'PATCH')
  },
})
