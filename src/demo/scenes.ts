export type Step =
  /** Streams text. */
  | { say: string }
  | { read: string }
  /** Asks, then replaces `find` in a file. */
  | { edit: string; find: string; replace: string }
  /** Asks, then runs a program with its arguments. */
  | { run: [string, ...string[]] }
  /** Posts the final reply. `title` names the commit. */
  | { reply: string; title: string }

export interface Scene {
  keywords: RegExp
  steps: Step[]
}

/** A mention plays the first scene that it has a keyword of and whose edits are not made yet. */
export const scenes: Scene[] = [
  {
    keywords: /^the check failed on your work/,
    steps: [
      { say: 'A test still imports the old name.' },
      {
        edit: 'test/retry.test.js',
        find: 'import { MAX_ATTEMPTS, retry }',
        replace: 'import { DEFAULT_ATTEMPTS as MAX_ATTEMPTS, retry }',
      },
      {
        title: 'Let callers choose how often to try',
        reply: 'I was wrong: a test still imported `MAX_ATTEMPTS`, which I had renamed. It now imports the new name.',
      },
    ],
  },
  {
    keywords: /callers? (can )?choose/i,
    steps: [
      { read: 'src/retry.js' },
      {
        edit: 'src/retry.js',
        find: `MAX_ATTEMPTS = 3

export async function retry(action, pauseMs = 500) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action()
    } catch (error) {
      if (attempt === MAX_ATTEMPTS)`,
        replace: `DEFAULT_ATTEMPTS = 3

export async function retry(action, pauseMs = 500, attempts = DEFAULT_ATTEMPTS) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action()
    } catch (error) {
      if (attempt === attempts)`,
      },
      {
        title: 'Let callers choose how often to try',
        reply: '`retry` now takes the number of `attempts`. The tests should still pass.',
      },
    ],
  },
  {
    keywords: /say so in the README/i,
    steps: [
      {
        edit: 'README.md',
        find: '```\n\nRun the tests',
        replace: '```\n\nA delivery gets five attempts.\n\nRun the tests',
      },
      { title: 'Try a delivery five times', reply: 'The README now says how many attempts a delivery gets.' },
    ],
  },
  {
    keywords: /retry|retries|attempt/i,
    steps: [
      { say: 'I’ll look at where the limit is set.' },
      { read: 'src/retry.js' },
      { edit: 'src/retry.js', find: 'MAX_ATTEMPTS = 3', replace: 'MAX_ATTEMPTS = 5' },
      {
        title: 'Try a delivery five times',
        reply: 'A delivery now gets **5 attempts** instead of 3. The pause between them still doubles.',
      },
    ],
  },
  {
    keywords: /time ?out|hang/i,
    steps: [
      { say: 'I’ll check how a delivery is sent.' },
      { read: 'src/deliver.js' },
      { say: 'The request has no time limit, so I’ll give it one.' },
      {
        edit: 'src/deliver.js',
        find: '      body: JSON.stringify(event),\n',
        replace: '      body: JSON.stringify(event),\n      signal: AbortSignal.timeout(10_000),\n',
      },
      {
        title: 'Time out a delivery after ten seconds',
        reply: 'Each attempt now ends after **10 seconds**, and is then retried like any other failure.',
      },
    ],
  },
  {
    keywords: /typo|spell/i,
    steps: [
      { say: 'I’ll proofread the README.' },
      { read: 'README.md' },
      { edit: 'README.md', find: 'recieve', replace: 'receive' },
      { title: 'Fix a typo in the README', reply: 'I found one in the README: `recieve` is now `receive`.' },
    ],
  },
  {
    keywords: /\btests?\b/i,
    steps: [
      { say: 'I’ll see what the tests cover.' },
      { read: 'test/retry.test.js' },
      { say: 'Nothing checks that a second attempt can succeed. I’ll add that, then run them all.' },
      {
        edit: 'test/retry.test.js',
        find: "'sent')\n})\n\ntest('gives up",
        replace: `'sent')
})

test('recovers from a failure', async () => {
  const action = mock.fn(async () => 'sent')
  action.mock.mockImplementationOnce(() => Promise.reject(new Error('down')))
  assert.equal(await retry(action, 0), 'sent')
})

test('gives up`,
      },
      { run: ['node', '--test'] },
      { title: 'Test that a retry recovers', reply: 'I added a test for recovering from a failure. All three pass.' },
    ],
  },
]

/** What any other mention plays. */
export const noteDown = (request: string): Step[] => [
  { say: 'My script has nothing new for that, so I’ll put it on the to-do list.' },
  { read: 'TODO.md' },
  { edit: 'TODO.md', find: '# To do\n\n', replace: `# To do\n\n- ${request}\n` },
  {
    title: 'Add to the to-do list',
    reply: 'I added that to `TODO.md`. In a new message, I can also *add a test*, *fix the typo* or *add a timeout*.',
  },
]
