import { board } from './board.ts'
import { chat } from './chat.ts'
import { collisions } from './collisions.ts'
import { compare } from './compare.ts'
import { conversation } from './conversation.ts'
import { install } from './install.ts'
import { ownSetup } from './own-setup.ts'
import { pulls } from './pulls.ts'
import { rooms } from './rooms.ts'
import { sandbox } from './sandbox.ts'
import { schedules } from './schedules.ts'
import { sessions } from './sessions.ts'
import { social } from './social.ts'
import { takeover } from './takeover.ts'
import { tasks } from './tasks.ts'
import { team } from './team.ts'
import { trust } from './trust.ts'
import { usage } from './usage.ts'
import { work } from './work.ts'

export const en = {
  ...chat,
  ...conversation,
  ...sessions,
  ...sandbox,
  ...ownSetup,
  ...rooms,
  ...tasks,
  ...board,
  ...trust,
  ...social,
  ...schedules,
  ...compare,
  ...collisions,
  ...takeover,
  ...pulls,
  ...usage,
  ...work,
  ...team,
  ...install,
}
