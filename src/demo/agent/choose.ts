import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { oneLine } from '../../protocol/text.ts'
import { noteDown, type Step, scenes } from '../scenes.ts'

const NOTE_LENGTH = 120

/** The person's own words, which follow the brief and the channel's messages. */
function requestIn(prompt: string): string {
  const mention = /^# (?:The|Another) mention\n.*?\n\n(.*)/ms.exec(prompt)?.[1] ?? prompt
  return mention.normalize('NFKC').replace(/^\s*@[\w-]+[\s,:]*/, '')
}

export function chooseSteps(prompt: string, cwd: string): Step[] {
  const request = requestIn(prompt)
  const has = (path: string, text: string) => existsSync(path) && readFileSync(path, 'utf8').includes(text)
  const canPlay = (step: Step) =>
    !('edit' in step) || (has(join(cwd, step.edit), step.find) && !has(join(cwd, step.edit), step.replace))
  const scene = scenes.find(({ keywords, steps }) => keywords.test(request) && steps.every(canPlay))
  return scene?.steps ?? noteDown(oneLine(request, NOTE_LENGTH) || 'Decide what to do next')
}
