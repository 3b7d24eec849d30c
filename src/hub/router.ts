import { agents } from './agents/router.ts'
import { publicApi } from './api.ts'
import { channels } from './channels/router.ts'
import { desk } from './desk/router.ts'
import { doctor } from './doctor/router.ts'
import { hosts } from './hosts/router.ts'
import { messages } from './messages/router.ts'
import { auth, devices, people } from './people/router.ts'
import { pulls } from './pulls/router.ts'
import { push } from './push/router.ts'
import { rooms } from './rooms/router.ts'
import { runs } from './runs/router.ts'
import { search } from './search/router.ts'
import { storage } from './storage/router.ts'
import { system } from './system/router.ts'
import { tasks } from './tasks/router.ts'
import { usage } from './usage/router.ts'
import { projects, sessions, spaces } from './village/router.ts'

export const router = publicApi.router({
  system,
  auth,
  people,
  devices,
  hosts,
  channels,
  agents,
  messages,
  tasks,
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
