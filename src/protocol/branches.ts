const FORBIDDEN = /^$|^(-|refs\/|HEAD$|@$)|[\0- ~^:?*[\\\x7f]|\.\.|@\{|(^|\/)[./]|\.lock(\/|$)|[./]$/

/** Whether git takes it as a branch's name, and cannot mistake it for an option or another ref. */
export const isBranchName = (name: string): boolean => name.length <= 200 && !FORBIDDEN.test(name)

/** A branch's name by a channel's pattern, such as `feature/{title}`. Undefined if the pattern gives none. */
export function fillPattern(pattern: string, agent: string, title: string): string | undefined {
  const name = pattern.replaceAll('{agent}', agent).replaceAll('{title}', title)
  return isBranchName(name) && !/[{}]/.test(name) ? name : undefined
}

const LINKS = {
  pull: /^(https?:\/\/.+?)\/(?:-\/merge_requests|pulls?)\/(\d{1,9})(?![\w-])/i,
  issue: /^(https?:\/\/.+?)\/(?:-\/)?(?:issues|work_items)\/(\d{1,9})(?![\w-])/i,
}

export interface ForgeLink {
  /** Without what follows the number. */
  url: string
  /** The address of its repository. */
  page: string
  number: number
}

/** The links to pull requests or issues in a text, each once, whichever forge they are on. */
export function linksIn(text: string, kind: keyof typeof LINKS): ForgeLink[] {
  const found = (text.match(/https?:\/\/[\w./:%~+-]{1,500}/gi) ?? []).flatMap((address) => {
    const [url, page, number] = LINKS[kind].exec(address) ?? []
    return url && page ? { url, page, number: Number(number) } : []
  })
  return [...new Map(found.map((link) => [link.url, link])).values()]
}

/** The pull request that a `from` value names, by its link or as `#3`. Any other value is a branch. */
export function pullNamedBy(from: string): (Partial<ForgeLink> & { number: number }) | undefined {
  const number = /^[#!](\d{1,9})$/.exec(from.normalize('NFKC'))?.[1]
  return number ? { number: Number(number) } : linksIn(from, 'pull')[0]
}
