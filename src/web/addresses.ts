export const channelPath = (name: string, threadId?: string | null) =>
  `/channels/${encodeURIComponent(name)}${threadId ? `/threads/${encodeURIComponent(threadId)}` : ''}`
