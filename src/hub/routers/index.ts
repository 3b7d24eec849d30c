import { agents } from './agents.ts'
import { publicApi } from './api.ts'
import { channels } from './channels.ts'
import { comparisons } from './comparisons.ts'
import { desk } from './desk.ts'
import { doctor } from './doctor.ts'
import { hosts } from './hosts.ts'
import { messages } from './messages.ts'
import { setup } from './own-setup.ts'
import { auth, devices, people } from './people.ts'
import { pulls } from './pulls.ts'
import { push } from './push.ts'
import { rooms } from './rooms.ts'
import { runs } from './runs.ts'
import { schedules } from './schedules.ts'
import { search } from './search.ts'
import { directs, mentions, mutes } from './social.ts'
import { storage } from './storage.ts'
import { system } from './system.ts'
import { tasks } from './tasks.ts'
import { usage } from './usage.ts'
import { projects, sessions, spaces } from './village.ts'

export const router = publicApi.router({
  system,
  auth,
  people,
  devices,
  hosts,
  channels,
  agents,
  setup,
  messages,
  mentions,
  mutes,
  directs,
  schedules,
  tasks,
  comparisons,
  runs,
  sessions,
  projects,
  spaces,
  search,
  doctor,
  desk,
  rooms,
  pulls,
  usage,
  storage,
  push,
})
