import type { Api } from './api.ts'

/** Ends the reading of a site that ignores the page number. */
const MAX_PAGES = 100

export interface Paging {
  parameter: string
  size: number
  /** The site may give fewer than were asked for, so only an empty page is the last. */
  capped?: boolean
}

/** Every item of a list. `field` names it in a reply that is an object. */
export type List = <Item>(path: string, field?: string) => Promise<Item[]>

/**
 * Decides by a page's length whether there are more, since the links of a cached page may not mention a new page after
 * it.
 */
export const lister =
  (api: Api, { parameter, size, capped }: Paging): List =>
  async <Item>(path: string, field?: string) => {
    const items: Item[] = []
    for (let page = 1; page <= MAX_PAGES; page++) {
      const reply = await api(`${path}${path.includes('?') ? '&' : '?'}${parameter}=${size}&page=${page}`)
      const found: Item[] = (field ? Object(reply)[field] : reply) ?? []
      items.push(...found)
      if (found.length < (capped ? 1 : size)) break
    }
    return items
  }
