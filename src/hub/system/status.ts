import type { Server } from '../api.ts'
import type { Hub } from '../hub.ts'

export const statusOf = ({ team }: Hub, { url, version }: Server) => ({
  url,
  pid: process.pid,
  version,
  team: team.status(),
})
