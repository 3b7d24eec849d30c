import { agents, channels, rooms } from './api/channels.ts'
import { comparisons } from './api/comparisons.ts'
import { messages, search } from './api/messages.ts'
import { setup } from './api/own-setup.ts'
import { pulls } from './api/pulls.ts'
import { push } from './api/push.ts'
import { desk, doctor, runs } from './api/runs.ts'
import { schedules } from './api/schedules.ts'
import { projects, sessions, spaces } from './api/sessions.ts'
import { directs, mentions, mutes } from './api/social.ts'
import { storage } from './api/storage.ts'
import { system } from './api/system.ts'
import { tasks } from './api/tasks.ts'
import { auth, devices, hosts, people } from './api/team.ts'
import { usage } from './api/usage.ts'

/** The HTTP API. `channels.create` is `POST /api/channels/create`, with its input as the JSON body. */
export const contract = {
  system,
  auth,
  people,
  devices,
  hosts,
  push,
  channels,
  rooms,
  agents,
  setup,
  messages,
  mentions,
  mutes,
  directs,
  schedules,
  search,
  tasks,
  comparisons,
  runs,
  pulls,
  doctor,
  desk,
  usage,
  storage,
  sessions,
  projects,
  spaces,
}
