import type { LineComment } from '../protocol/api/pulls.ts'
import { postbox } from './sample.ts'

/** A channel of the demo, with a repository of the same name. */
export interface Place {
  name: string
  topic: string
  files: Record<string, string>
  checkCommand: string
  /**
   * Mentions that are made before the demo opens. One that `waits` is left at its first request. The work for one with
   * a `review` gets that comment on its diff.
   */
  mentions: { text: string; waits?: boolean; review?: LineComment }[]
}

export const HANDLE = 'scripted'

/** The demo opens at the first. */
export const places: [Place, ...Place[]] = [
  {
    name: 'postbox',
    topic: `Demo: @${HANDLE} follows a script, not a model. Ask it to add a test or fix the typo.`,
    files: postbox,
    checkCommand: 'node --test',
    mentions: [
      {
        text: 'deliveries give up too soon. Raise the retry limit to 5.',
        review: {
          path: 'src/retry.js',
          line: 3,
          quote: '+export const MAX_ATTEMPTS = 5',
          text: 'Good. Say so in the README too.',
        },
      },
      // Its first try fails the check, and it changes the same line as the one before.
      { text: 'let callers choose how many attempts they want.' },
      { text: 'a slow server can hang a delivery forever. Add a timeout.', waits: true },
    ],
  },
]
