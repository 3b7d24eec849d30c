import type { ProviderId } from '../protocol/provider.ts'
import type { SessionEvent } from '../protocol/session-events.ts'

/** A made-up session: no process stands behind it, only these events. */
export interface Villager {
  project: string
  provider: ProviderId
  task: string
  /** What has happened since its prompt. */
  events: SessionEvent[]
}

/** The projects in each space. */
export const spaces: Record<string, string[]> = {
  Work: ['postbox', 'billing-api'],
  'Side projects': ['website', 'field-notes'],
}

const says = (text: string): SessionEvent => ({ type: 'text', text })
const uses = (name: string, summary: string): SessionEvent => ({
  type: 'tool-started',
  tool: { id: summary, name, summary },
})
const helper = (description: string): SessionEvent => ({ type: 'subagent-started', id: description, description })
const finishes = (text: string): SessionEvent[] => [
  says(text),
  { type: 'turn-ended', outcome: 'completed' },
  { type: 'idle' },
]

const command = 'npm run migrate -- --dry-run'
const question = 'Which page should a signed-in visitor land on?'
const options = [{ label: 'The dashboard' }, { label: 'Where they left off' }]

export const villagers: Villager[] = [
  {
    project: 'billing-api',
    provider: 'claude',
    task: 'Move invoices to the new schema',
    events: [
      says('The migration is written. I’d like to try it without changing anything.'),
      uses('Bash', command),
      {
        type: 'request-opened',
        request: { id: 'run', kind: 'permission', summary: command, subject: { type: 'command', command } },
      },
    ],
  },
  {
    project: 'website',
    provider: 'codex',
    task: 'Fix the sign-in redirect',
    events: [
      {
        type: 'request-opened',
        request: {
          id: 'ask',
          kind: 'question',
          summary: question,
          questions: [{ id: 'page', text: question, options, multiple: false }],
        },
      },
    ],
  },
  {
    project: 'field-notes',
    provider: 'claude',
    task: 'Sync notes in the background',
    events: [{ type: 'failed', problem: { code: 'demoFailure' } }, { type: 'idle' }],
  },
  {
    project: 'billing-api',
    provider: 'codex',
    task: 'Find the flaky refund test',
    events: [
      says('Two helpers are reading the suspects.'),
      helper('Read the refund tests'),
      helper('Read the clock code'),
    ],
  },
  { project: 'postbox', provider: 'claude', task: 'Sign each delivery', events: [uses('Edit', 'src/sign.js')] },
  {
    project: 'postbox',
    provider: 'codex',
    task: 'Update the changelog',
    events: finishes('The changelog is up to date.'),
  },
  { project: 'website', provider: 'claude', task: 'Add a dark theme', events: [uses('Bash', 'npm run build')] },
  {
    project: 'website',
    provider: 'claude',
    task: 'Shrink the photos',
    events: finishes('The photos are 70% smaller.'),
  },
  {
    project: 'field-notes',
    provider: 'codex',
    task: 'Import old journals',
    events: [uses('Shell', 'node import.js'), { type: 'unclear' }],
  },
  {
    project: 'billing-api',
    provider: 'claude',
    task: 'Tidy the docs',
    events: [...finishes('I merged three pages into one.'), { type: 'exited' }],
  },
]
