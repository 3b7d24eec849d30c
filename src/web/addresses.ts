/** Where the hub's invitations lead. */
export const INVITE_PATH = '/invite'

export const channelPath = (name: string, threadId?: string | null) =>
  `/channels/${encodeURIComponent(name)}${threadId ? `/threads/${encodeURIComponent(threadId)}` : ''}`

export const messagePath = (id: string) => `/messages/${encodeURIComponent(id)}`

/** `entry` is the `seq` of the transcript entry to show. */
export const runPath = (id: string, entry?: number) =>
  `/runs/${encodeURIComponent(id)}${entry ? `?entry=${entry}` : ''}`

export const taskPath = (id: string) => `/tasks/${encodeURIComponent(id)}`

export const reviewPath = (taskId: string) => `/board/${encodeURIComponent(taskId)}`

/** By the id of its request. */
export const comparisonPath = (id: string) => `/compare/${encodeURIComponent(id)}`

export const schedulePath = (id: string) => `/schedules/${encodeURIComponent(id)}`

export const agentPath = (handle: string) => `/agents/${encodeURIComponent(handle)}`

export const searchPath = (query: Record<string, string>) => `/search?${new URLSearchParams(query)}`

export const sessionPath = (id: string, tab?: string) => `/village/${encodeURIComponent(id)}${tab ? `?tab=${tab}` : ''}`

export const sessionEntryPath = (id: string, entry?: number) => `${sessionPath(id)}${entry ? `?entry=${entry}` : ''}`

export const settingsPath = (tab: string) => `/settings/${tab}`
