import { postbox } from './sample.ts'

/** A channel of the demo, with a repository of the same name. */
export interface Place {
  name: string
  topic: string
  files: Record<string, string>
  /** Mentions that are made in turn before the demo opens. One that `waits` is left at its first request. */
  mentions: { text: string; waits?: boolean }[]
}

export const HANDLE = 'scripted'

/** The demo opens at the first. */
export const places: [Place, ...Place[]] = [
  {
    name: 'postbox',
    topic: `Demo: @${HANDLE} follows a script, not a model. Ask it to add a test or fix the typo.`,
    files: postbox,
    mentions: [
      { text: 'deliveries give up too soon. Raise the retry limit to 5.' },
      { text: 'a slow server can hang a delivery forever. Add a timeout.', waits: true },
    ],
  },
]
