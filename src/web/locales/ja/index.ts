import { translation } from '../translation.ts'
import { chat } from './chat.ts'
import { acpProblems } from './problems/acp.ts'
import { checkTexts } from './problems/checks.ts'
import { externalProblems } from './problems/external.ts'
import { forgeProblems } from './problems/forge.ts'
import { gitProblems } from './problems/git.ts'
import { hubProblems } from './problems/hub.ts'
import { roomProblems } from './problems/rooms.ts'
import { sessionProblems } from './problems/session.ts'
import { terminalProblems } from './problems/terminal.ts'
import { villageProblems } from './problems/village.ts'
import { sessions } from './sessions.ts'
import './text.css'

export const texts = {
  app: { ...chat, ...sessions },
  problems: {
    ...acpProblems,
    ...checkTexts,
    ...externalProblems,
    ...forgeProblems,
    ...gitProblems,
    ...hubProblems,
    ...roomProblems,
    ...sessionProblems,
    ...terminalProblems,
    ...villageProblems,
  },
}

export const install = translation('ja', texts, {
  merged: 'マージ',
  closed: 'クローズ',
  'exit code': '終了コード',
  ', ': '、',
})
