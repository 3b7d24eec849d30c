import type { Conventions } from '../../protocol/git.ts'
import { dataLine } from './context.ts'

/** Tells an agent how its repository wants a change described. */
export function conventionLines({ subjects, template }: Conventions): string[] {
  return [
    ...(subjects.length > 0
      ? [`Write a title, and any commit of your own, in the style of these recent subjects: ${dataLine(subjects)}`]
      : []),
    ...(template
      ? [`If you change files, fill in this pull request template, truthfully, as body: ${dataLine(template)}`]
      : []),
  ]
}
