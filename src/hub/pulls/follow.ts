import type { Hub } from '../hub.ts'

export const followPullRequests = (_hub: Hub) => ({ close() {} })
