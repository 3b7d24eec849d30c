import { appendFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { startMachine } from '../../../test/support/external-machine.ts'
import { rows, writeTranscript } from '../../../test/support/external-records.ts'
import { PROVIDERS } from '../../../test/support/scenes.ts'
import { scratch } from '../../../test/support/scratch.ts'
import { emptyDigest, takeRow } from '../providers/transcripts/digest.ts'
import { followTranscript } from '../providers/transcripts/follow.ts'
import { linesBefore, linesFrom } from '../providers/transcripts/lines.ts'
import { recordsOf } from './catalog.ts'
import { createArchive } from './index.ts'

const { dir: home, remove } = scratch()
const archive = createArchive({ stateDir: join(home, 'state'), dataDir: join(home, 'data'), env: { HOME: home } })
afterAll(() => archive.close().then(remove))

const check = (numRuns, ...args) => fc.assert(fc.asyncProperty(...args), { seed: 1, numRuns })

/** Long enough, at times, to span several reads. */
const awkward = fc
  .tuple(fc.string({ unit: fc.constantFrom('a', 'é', '語', '🙂', '\u2028', '"', '\\', '\n', '\r') }), fc.nat(2500))
  .map(([text, times]) => `x${text.repeat(times)}`)

async function collect(lines) {
  const all = []
  for await (const { start, end, bytes } of lines) all.push([start, end, bytes.toString()])
  return all
}

test('a file gives the same finished lines from either end', () =>
  check(60, fc.array(awkward, { maxLength: 6 }), fc.boolean(), async (texts, blankFirst) => {
    const path = join(home, 'lines')
    const lines = [...(blankFirst ? ['\n'] : []), ...texts.map((text) => `${text.replaceAll('\n', '')}\n`)]
    writeFileSync(path, `${lines.join('')}{"unfinished`)
    const forward = await collect(linesFrom(path, 0))
    expect(forward.map(([, , text]) => text)).toEqual(lines)
    expect((await collect(linesBefore(path))).reverse()).toEqual(forward)
  }))

test.for(PROVIDERS)('pages of a %s transcript add up to all of it, in both directions', (provider) => {
  const said = fc.array(fc.tuple(fc.constantFrom('prompt', 'text'), awkward), { maxLength: 12 })
  return check(25, said, fc.integer({ min: 1, max: 5 }), async (said, limit) => {
    const conversation = writeTranscript(home, provider, said)
    const both = [
      { type: 'text', text: 'one' },
      { type: 'text', text: 'two' },
    ]
    const extra = provider === 'claude' ? both : []
    appendFileSync(
      conversation.path,
      `\r\nnot json\n${JSON.stringify({ type: 'assistant', message: { content: extra } })}\r\n`,
    )
    const [forward, backward] = [[], []]
    for (let more = true; more; ) {
      const page = await archive.history(conversation, { after: forward.at(-1)?.seq ?? 0, limit })
      forward.push(...page.entries)
      more = page.more
    }
    for (let more = true; more; ) {
      const page = await archive.history(conversation, { before: backward[0]?.seq, limit })
      backward.unshift(...page.entries)
      more = page.more
    }
    expect(forward.map(({ event }) => event)).toEqual([...said.map(([type, text]) => ({ type, text })), ...extra])
    expect(backward).toEqual(forward)
  })
})

test.for(PROVIDERS)('no field of a %s line, whatever it has become, breaks the reader', (provider) => {
  const { prompt, text, call, output, head } = rows[provider]
  const lines = [prompt, text, call, output, head].flatMap((row) => row('a', '/').trim().split('\n'))
  const extras = [
    {
      type: 'assistant',
      isApiErrorMessage: true,
      error: 'x',
      apiErrorStatus: 500,
      message: { content: [{ text: 'x' }] },
    },
    { type: 'attachment', attachment: { type: 'queued_command', prompt: 'x', origin: { kind: 'peer', msg_id: 'm' } } },
    { payload: { type: 'task_complete', error: { message: 'x', codex_error_info: { a_b: { http_status_code: 1 } } } } },
    {
      payload: { type: 'item_completed', item: { type: 'FileChange', id: 'exec-1', changes: { a: { type: 'add' } } } },
    },
  ]
  const samples = [...lines, ...extras.map((row) => JSON.stringify(row))]
  return check(1500, fc.constantFrom(...samples), fc.nat(12), fc.jsonValue(), async (line, position, value) => {
    let seen = 0
    const json = JSON.parse(line, (key, old) => (key && seen++ === position ? value : old))
    const row = recordsOf[provider].rowOf(json, '/work')
    takeRow(emptyDigest(), row, 0)
    expect(row.at).not.toBeNaN()
    for (const event of row.events) expect(typeof (event.text ?? event.id ?? event.tool?.id ?? '')).toBe('string')
    expect(typeof (recordsOf[provider].originOf(json)?.cwd ?? '')).toBe('string')
  })
})

test('a 600 MB transcript with a 12 MB line and an unfinished last line is read in bounded memory', async () => {
  const { prompt, text, output } = rows.claude
  const conversation = writeTranscript(home, 'claude', [['prompt', 'first']])
  const { path } = conversation
  const filler = Buffer.from(`${JSON.stringify({ type: 'api-request-blob', data: 'x'.repeat(50_000) })}\n`.repeat(100))
  while (statSync(path).size < 588_000_000) appendFileSync(path, filler)
  const last = text('the\u2028end 語')
  appendFileSync(path, prompt('second') + output('語'.repeat(4_000_000)) + text('third') + last.slice(0, 60))

  const before = process.memoryUsage.rss()
  let peak = before
  const sampling = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 5)
  const start = await archive.history(conversation, { after: 0, limit: 2 })
  const end = await archive.history(conversation, { limit: 2 })
  const follower = followTranscript({ records: recordsOf.claude, path, cwd: '/', since: 0 }, () => {})
  await follower.catchUp()
  clearInterval(sampling)

  expect(start).toMatchObject({ entries: [{ event: { text: 'first' } }, { event: { text: 'second' } }], more: true })
  const [tool, reply] = end.entries
  expect([tool.event.output, reply.event.text]).toEqual([`${'語'.repeat(16_000)}\n…`, 'third'])
  expect(follower.digest()).toMatchObject({ prompt: 'second', lastWords: 'third' })
  expect(peak - before).toBeLessThan(200_000_000)

  appendFileSync(path, last.slice(60))
  const rest = await archive.history(conversation, { after: reply.seq, limit: 5 })
  expect(rest).toMatchObject({ entries: [{ event: { text: 'the\u2028end 語' } }], more: false })
  await expect.poll(() => follower.digest().lastWords).toBe('the end 語')
  follower.close()
})

test('an id that is no conversation’s never becomes a path', async () => {
  const { path, providerSessionId } = writeTranscript(home, 'claude', [['prompt', 'secret']])
  const id = `../${path.split('/').at(-2)}/${providerSessionId}`
  expect(await archive.history({ provider: 'claude', providerSessionId: id }, { limit: 5 })).toEqual({
    entries: [],
    more: false,
  })
  expect(await archive.find(id)).toBeUndefined()
})

test.for(PROVIDERS)(
  'the real %s’s record gives its prompt, tools, sub-agent and failure',
  async (provider, context) => {
    const { person, models, options, close } = await startMachine()
    const real = createArchive(options)
    context.onTestFinished(() => real.close().then(close))
    const scripted = { codex: { name: 'exec', input: 'await tools.exec_command({cmd:"echo hi",login:false})' } }
    const steps = [
      { text: 'Looking', shell: 'echo hi', ...scripted },
      { subagent: [{ text: 'Inner' }] },
      ...Array(3).fill({ status: 429 }),
    ]
    const prompt = `go ${models.script(steps)}`
    const args = provider === 'claude' ? ['--permission-mode', 'manual', '-p'] : ['exec']
    await new Promise((resolve) => person.run(provider, [...args, prompt], { stdio: 'ignore' }).on('exit', resolve))

    const { sessions } = await real.list({ limit: 10 })
    expect(sessions).toMatchObject([{ provider, cwd: person.cwd, task: prompt }])
    const events = (await real.history(sessions[0], { after: 0, limit: 100 })).entries.map(({ event }) => event)
    const ofType = (type) => events.filter((event) => event.type === type)
    expect(ofType('prompt')).toEqual([{ type: 'prompt', text: prompt }])
    expect(ofType('text')).toEqual([{ type: 'text', text: 'Looking' }])
    const { tool } = ofType('tool-started').find(({ tool }) => tool.summary === 'echo hi')
    expect(ofType('tool-ended').find(({ id }) => id === tool.id)).toMatchObject({
      ok: true,
      output: expect.stringMatching(/^hi/),
    })
    expect(ofType('subagent-started')).toMatchObject([{ description: expect.stringContaining('helper') }])
    expect(ofType('failed')[0].problem.code).toBe('usageLimit')
  },
)
