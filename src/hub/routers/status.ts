import type { Hub } from '../core/hub.ts'
import type { Server } from './api.ts'

export const statusOf = ({ team }: Hub, { url, version }: Server) => ({
  url,
  pid: process.pid,
  version,
  team: team.status(),
})
