import { type Api, unlessDenied } from '../api.ts'
import { lister } from '../pages.ts'
import type { Proposing } from '../proposing.ts'
import { DEVELOPER, type MergeRequest } from './parts.ts'

/** A draft is a merge request whose title begins with one of these. */
const DRAFT_MARK = /^(\s*(Draft:|\[Draft\]|\(Draft\)))+\s*/i

export const asDraft = (title: string): string => (DRAFT_MARK.test(title) ? title : `Draft: ${title}`)

type Author = { author: { username: string } }

interface Project {
  path_with_namespace: string
  default_branch: string
  permissions?: Record<string, { access_level: number } | null>
}

export function proposing(api: Api): Proposing {
  const read = async (number: number) =>
    (await api(`merge_requests/${number}`)) as MergeRequest & Author & { title: string; target_branch: string }
  return {
    async originOf(number) {
      const { author, target_branch: baseBranch, source_project_id: source, target_project_id } = await read(number)
      const isForked = source !== target_project_id
      const project = isForked && source ? ((await unlessDenied(api(`/projects/${source}`))) as Project) : undefined
      return {
        baseBranch,
        author: author.username,
        isOwn: author.username === ((await api('/user')) as Author['author']).username,
        fork: isForked
          ? { path: project?.path_with_namespace ?? '', defaultBranch: project?.default_branch ?? '' }
          : null,
      }
    },
    async markReady(number) {
      const { title } = await read(number)
      if (DRAFT_MARK.test(title)) await api(`merge_requests/${number}`, { title: title.replace(DRAFT_MARK, '') }, 'PUT')
    },
    async markDraft(number) {
      const { title } = await read(number)
      if (!DRAFT_MARK.test(title)) await api(`merge_requests/${number}`, { title: asDraft(title) }, 'PUT')
    },
    async retarget(number, base) {
      await api(`merge_requests/${number}`, { target_branch: base }, 'PUT')
    },
    async closePull(number) {
      await api(`merge_requests/${number}`, { state_event: 'close' }, 'PUT')
    },
    async mayWrite() {
      const { permissions = {} } = (await api('')) as Project
      return Object.values(permissions).some((access) => access && access.access_level >= DEVELOPER)
    },
    async issue(number) {
      type Note = Author & { body: string; system: boolean; internal?: boolean }
      const { title, description, author } = (await api(`issues/${number}`)) as Author & {
        title: string
        description: string | null
      }
      const notes = await lister(api, { parameter: 'per_page', size: 100 })<Note>(`issues/${number}/notes?sort=asc`)
      // An internal note is not for all who read the channel.
      const comments = notes.flatMap((note) =>
        note.system || note.internal ? [] : { author: note.author.username, text: note.body },
      )
      return { number, title, author: author.username, text: description ?? '', comments }
    },
  }
}
