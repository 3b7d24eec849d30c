import { translation } from '../translation.ts'
import { board } from './board.ts'
import { chat } from './chat.ts'
import { collisions } from './collisions.ts'
import { compare } from './compare.ts'
import { conversation } from './conversation.ts'
import { install as installTexts } from './install.ts'
import { ownSetup } from './own-setup.ts'
import { acpProblems } from './problems/acp.ts'
import { checkTexts } from './problems/checks.ts'
import { collisionsProblems } from './problems/collisions.ts'
import { compareProblems } from './problems/compare.ts'
import { conversationProblems } from './problems/conversation.ts'
import { databaseProblems } from './problems/database.ts'
import { dependenciesProblems } from './problems/dependencies.ts'
import { externalProblems } from './problems/external.ts'
import { forgeProblems } from './problems/forge.ts'
import { gitProblems } from './problems/git.ts'
import { hubProblems } from './problems/hub.ts'
import { installProblems } from './problems/install.ts'
import { pullProblems } from './problems/pulls.ts'
import { roomProblems } from './problems/rooms.ts'
import { sandboxProblems } from './problems/sandbox.ts'
import { schedulesProblems } from './problems/schedules.ts'
import { sessionProblems } from './problems/session.ts'
import { socialProblems } from './problems/social.ts'
import { storageProblems } from './problems/storage.ts'
import { takeoverProblems } from './problems/takeover.ts'
import { teamProblems } from './problems/team.ts'
import { terminalProblems } from './problems/terminal.ts'
import { trustProblems } from './problems/trust.ts'
import { villageProblems } from './problems/village.ts'
import { workProblems } from './problems/work.ts'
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
import './text.css'

export const texts = {
  app: {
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
    ...installTexts,
  },
  problems: {
    ...acpProblems,
    ...checkTexts,
    ...dependenciesProblems,
    ...trustProblems,
    ...socialProblems,
    ...schedulesProblems,
    ...compareProblems,
    ...collisionsProblems,
    ...conversationProblems,
    ...externalProblems,
    ...forgeProblems,
    ...gitProblems,
    ...hubProblems,
    ...roomProblems,
    ...sandboxProblems,
    ...workProblems,
    ...takeoverProblems,
    ...sessionProblems,
    ...terminalProblems,
    ...villageProblems,
    ...databaseProblems,
    ...installProblems,
    ...pullProblems,
    ...storageProblems,
    ...teamProblems,
  },
}

export const install = translation('ja', texts, {
  merged: 'マージ',
  closed: 'クローズ',
  'exit code': '終了コード',
  ', ': '、',
})
