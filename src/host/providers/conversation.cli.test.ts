import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  ACP_LACKS,
  hold,
  inBackground,
  isCommandRunning,
  sessionWorld,
  uniqueSleep,
  watch,
} from '../../../test/support/keeper.ts'
import { providerIds } from '../../protocol/provider.ts'

const post = (text) => ({ tool: 'channel_post', input: { text } })

describe.each(providerIds)('%s', (provider) => {
  test('gets ready with no listener, sends the model nothing, and then takes prompts in turn', async () => {
    const { start, models, folderOf } = await sessionWorld()
    const session = await start(provider)
    const journal = () => readFileSync(join(folderOf(session), 'journal.jsonl'), 'utf8')
    await expect.poll(journal).toMatch(/thread\/started|\\"added\\":\[\\"thorp|\\"type\\":\\"ready/)
    expect(models.requests(provider)).toEqual([])

    const seen = watch(session)
    const request = `Do it ${models.script([post('Done'), { text: 'First' }])}`
    await session.prompt('one', { context: 'What others wrote', request })
    await session.prompt('one', { context: '', request: 'A repeat' })
    await seen.next('idle')
    await session.prompt('two', { context: '', request: models.script([{ text: 'Second' }]) })
    await seen.next('idle', 2)

    expect(seen.course()).toEqual(['working', 'idle', 'working', 'idle'])
    expect(seen.texts()).toEqual(['First', 'Second'])
    expect(seen.calls).toEqual([
      {
        name: 'channel_post',
        input: { text: 'Done', to: [], final: true },
        callId: expect.any(String),
        fromSubagent: false,
      },
    ])
    expect(seen.of('request-opened')).toEqual([])
    expect(seen.state).toMatchObject({
      status: 'resting',
      providerSessionId: expect.any(String),
      model: expect.any(String),
    })

    const [first, second, third, ...rest] = models.requests(provider)
    expect(provider === 'acp' ? first.text : first.system).toContain('The brief.')
    expect(first.text.trimEnd()).toMatch(new RegExp(`What others wrote\\s+${request}$`))
    expect(JSON.stringify(first.body)).toContain('Read whole messages of a channel')
    expect(second.toolResults.join()).toContain('Posted.')
    expect(third.text).not.toContain('A repeat')
    expect(rest).toEqual([])

    // Three requests of 100 and 10 tokens; a sum of the running totals would be larger.
    expect(seen.state.usage).toMatchObject({ inputTokens: 300, outputTokens: 30 })
    const { usd, outputTokens } = seen.of('usage')[0].usage
    expect(seen.state.usage.usd).toEqual(provider === 'claude' ? expect.closeTo((usd * 30) / outputTokens, 6) : null)
  })

  test('resumes no conversation that is live', async ({ skip }) => {
    skip(provider === 'acp', 'Thorp cannot see where an ACP agent has a session open')
    const { play, start } = await sessionWorld()
    const { seen } = await play(provider, [])
    await seen.next('idle')
    await expect(start(provider, { resume: seen.state.providerSessionId })).rejects.toThrow('open in another program')
  })

  test('takes no text as a command, a skill or a file reference', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.plainText)
    const skill = '---\nname: deploy\ndescription: Deploys\n---\nSKILL-BODY'
    const files = {
      '.agents/skills/deploy/SKILL.md': skill,
      '.claude/skills/deploy/SKILL.md': skill,
      'notes.txt': 'FILE-BODY',
    }
    const { start, models, place } = await sessionWorld({ files })
    const session = await start(provider, { permissions: 'run' })
    const seen = watch(session)
    const texts = [
      '/clear',
      '/deploy',
      '!touch ran',
      `@notes.txt @${place.root}/notes.txt`,
      '$deploy',
      'a\u2028b 日本語 🎉',
    ]
    for (const [index, text] of texts.entries()) {
      await session.prompt(text, { context: index % 2 ? text : '', request: text })
      await seen.next('idle', index + 1)
    }
    const { text, body } = models.requests(provider).at(-1)
    for (const sent of texts) expect(text).toContain(sent)
    expect(JSON.stringify(body)).not.toMatch(/SKILL-BODY|FILE-BODY/)
    expect(existsSync(join(place.cwd, 'ran'))).toBe(false)
  })

  test('asks for a command, and runs it only if approved', async () => {
    const { play, place, models } = await sessionWorld()
    const { session, seen } = await play(provider, [{ shell: 'touch yes' }, { shell: 'touch no' }, { text: 'End' }])
    const { request } = await seen.next('request-opened')
    expect(request).toMatchObject({
      kind: 'permission',
      summary: 'touch yes',
      subject: { type: 'command', command: 'touch yes' },
    })
    expect(seen.state.status).toBe('needs-help')
    await expect(session.answer(request.id, { type: 'reply', answers: {} })).rejects.toThrow('does not fit')
    await Promise.all([session.answer(request.id, { type: 'approve' }), session.answer(request.id, { type: 'deny' })])
    await session.answer((await seen.next('request-opened', 2)).request.id, { type: 'deny', reason: 'Not that one' })
    await seen.next('idle')
    expect(['yes', 'no'].map((name) => existsSync(join(place.cwd, name)))).toEqual([true, false])
    expect(seen.of('tool-ended').map(({ ok }) => ok)).toEqual([true, false])
    expect(seen.of('request-closed')).toHaveLength(2)
    expect(seen.course()).toEqual(['working', 'idle'])
    // ACP's answer has no room for a reason.
    if (provider === 'acp') return
    const { messages, input = messages } = models.requests(provider).at(-1).body
    expect(JSON.stringify(input.findLast(({ role }) => role !== 'system'))).toContain('Not that one')
  })

  test('shows a real diff for an edit', async () => {
    const { play, place } = await sessionWorld({ files: { 'a.txt': 'one\ntwo\nthree\n' } })
    const change = {
      claude: { name: 'Edit', input: { file_path: 'a.txt', old_string: 'two', new_string: '$& 2' } },
      codex: { name: 'apply_patch', input: '*** Begin Patch\n*** Update File: a.txt\n@@\n-two\n+$& 2\n*** End Patch' },
    }
    const { session, seen } = await play(provider, [{ write: { path: 'new.txt', content: 'hello\n' } }, change])
    const subjects = []
    for (const count of [1, 2]) {
      const { request } = await seen.next('request-opened', count)
      subjects.push(request.subject)
      await session.answer(request.id, { type: 'approve' })
    }
    await seen.next('idle')
    expect(subjects).toEqual([
      { type: 'edit', paths: ['new.txt'], diff: '--- /dev/null\n+++ b/new.txt\n@@ -0,0 +1,1 @@\n+hello\n' },
      {
        type: 'edit',
        paths: ['a.txt'],
        diff: '--- a/a.txt\n+++ b/a.txt\n@@ -1,3 +1,3 @@\n one\n-two\n+$& 2\n three\n',
      },
    ])
    expect(readFileSync(join(place.cwd, 'a.txt'), 'utf8')).toBe('one\n$& 2\nthree\n')
  })

  test('passes on a question and its answer', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.questions)
    const { play, models } = await sessionWorld()
    const { session, seen } = await play(provider, [{ ask: { question: 'Which?', options: ['Red', 'Blue'] } }])
    const { request } = await seen.next('request-opened')
    expect(request).toMatchObject({
      kind: 'question',
      questions: [{ text: 'Which?', options: [{ label: 'Red' }, { label: 'Blue' }] }],
    })
    await session.answer(request.id, { type: 'reply', answers: { [request.questions[0].id]: ['Mauve'] } })
    await seen.next('idle')
    expect(models.requests(provider).at(-1).toolResults.join()).toContain('Mauve')
  })

  test('stays working while a tool is silent, and an interrupt ends the turn and the command', async () => {
    const { play, models } = await sessionWorld()
    const command = uniqueSleep()
    const { session, seen } = await play(provider, [{ shell: `touch x; ${command}` }])
    await session.answer((await seen.next('request-opened')).request.id, { type: 'approve' })
    await seen.next('request-closed')
    await expect.poll(() => isCommandRunning(command)).toBe(true)
    expect(seen.state).toMatchObject({ status: 'working', tools: [{ summary: `touch x; ${command}` }] })

    await session.interrupt()
    await seen.next('idle')
    expect(seen.of('turn-ended')).toEqual([{ type: 'turn-ended', outcome: 'interrupted' }])
    await expect.poll(() => isCommandRunning(command)).toBe(false)
    await session.prompt('next', { context: '', request: models.script([{ text: 'Back' }]) })
    await seen.next('idle', 2)
    expect(seen.texts()).toEqual(['Back'])
  })

  test('an interrupt withdraws an open request', async () => {
    const { play } = await sessionWorld()
    const { session, seen } = await play(provider, [{ shell: 'touch x' }])
    await seen.next('request-opened')
    await session.interrupt()
    await seen.next('idle')
    expect(seen.state).toMatchObject({ status: 'resting', requests: [] })
  })

  test.each(['before', 'after'])(
    'an interrupt straight after a prompt, %s the handshake, ends in idle',
    async (when) => {
      const { start, models } = await sessionWorld()
      const session = await start(provider)
      const seen = watch(session)
      const turns = when === 'after' ? 2 : 1
      if (when === 'after')
        await session.prompt('warm', { context: '', request: 'Hello' }).then(() => seen.next('idle'))
      await Promise.all([
        session.prompt('one', { context: '', request: models.script([hold().step]) }),
        session.interrupt(),
      ])
      await seen.next('idle', turns)
      expect(seen.course()).toEqual(Array(turns).fill(['working', 'idle']).flat())
    },
  )

  test('an interrupt with nothing to end spares the next prompt', async () => {
    const { play, models } = await sessionWorld()
    const { session, seen } = await play(provider, [{ text: 'One' }])
    await seen.next('idle')
    await Promise.all([
      session.interrupt(),
      session.prompt('next', { context: '', request: models.script([{ text: 'Two' }]) }),
    ])
    await seen.next('idle', 2)
    expect(seen.texts()).toEqual(['One', 'Two'])
  })

  test('takes the same words twice as two prompts, with the chosen model', async () => {
    const { start, models } = await sessionWorld()
    const model = { claude: 'claude-haiku-4-5', codex: 'gpt-5.5', acp: 'small' }[provider]
    const session = await start(provider, { model })
    const seen = watch(session)
    for (const count of [1, 2]) {
      await session.prompt(`p${count}`, { context: '', request: 'Again' })
      await seen.next('idle', count)
    }
    expect(models.requests(provider).map(({ body }) => body.model)).toEqual([model, model])
  })

  test('a turn with no text ends with none', async () => {
    const { seen } = await (await sessionWorld()).play(provider, [{ silent: true }])
    await seen.next('idle')
    expect([seen.texts(), seen.state.problem]).toEqual([[], null])
  })

  test('is not idle until a sub-agent that outlives the turn has ended, and knows whose each call is', async ({
    skip,
  }) => {
    skip(provider === 'acp', ACP_LACKS.subagents)
    const { play } = await sessionWorld()
    const child = hold({ shell: 'touch child' })
    const steps = [
      { subagent: [child.step, post('From the child'), { text: 'Child done' }] },
      post('From the parent'),
      { text: 'Parent done' },
    ]
    const { session, seen } = await play(provider, steps)
    await Promise.all([child.reached, seen.next('turn-ended')])
    expect(seen.state).toMatchObject({
      status: 'working',
      subagents: [{ description: expect.stringContaining('helper') }],
    })
    const subagentId = seen.state.subagents[0].id

    child.release()
    const { request } = await seen.next('request-opened')
    expect(request).toMatchObject({ subagentId, summary: 'touch child' })
    await session.answer(request.id, { type: 'approve' })
    await seen.next('idle')
    expect(seen.calls.map(({ input, fromSubagent }) => [input.text, fromSubagent])).toEqual([
      ['From the parent', false],
      ['From the child', true],
    ])
    expect(seen.of('text')).toContainEqual({ type: 'text', text: 'Child done', subagentId })
    expect(seen.texts()).not.toContain('Child done')
    await session.stop()
    expect(seen.course()).toEqual(['working', 'idle', 'exited'])
  })

  test('an interrupt ends a sub-agent after its parent’s turn', async ({ skip }) => {
    skip(provider === 'acp', ACP_LACKS.subagents)
    const child = hold()
    const { session, seen } = await (await sessionWorld()).play(provider, [
      { subagent: [child.step] },
      { text: 'Done' },
    ])
    await Promise.all([child.reached, seen.next('turn-ended')])
    await session.interrupt()
    await seen.next('idle')
    expect(seen.state).toMatchObject({ status: 'resting', subagents: [] })
  })

  test('is idle although a command runs on in the background, and an interrupt ends that with no new turn', async ({
    skip,
  }) => {
    skip(provider === 'acp', ACP_LACKS.background)
    const command = uniqueSleep()
    const { session, seen } = await (await sessionWorld()).playFreely(provider, [
      inBackground(command),
      { text: 'Serving' },
    ])
    await seen.next('idle')
    expect(seen.state).toMatchObject({ background: [{ description: command }], subagents: [] })
    await session.interrupt()
    await seen.next('background-ended')
    await expect.poll(() => isCommandRunning(command)).toBe(false)
    await session.stop()
    expect([seen.texts(), seen.course()]).toEqual([['Serving'], ['working', 'idle', 'exited']])
  })

  test('tells the model what is wrong with its call to a tool', async () => {
    const { play, models } = await sessionWorld()
    const { seen } = await play(provider, [{ tool: 'channel_history', input: { limit: 101 } }])
    await seen.next('idle')
    expect(seen.calls).toEqual([])
    expect(models.requests(provider).at(-1).toolResults.join()).toMatch(/limit/)
  })
})

test('Claude Code asks for any other tool with its whole input', async () => {
  const input = { url: 'http://127.0.0.1:1/page', prompt: 'Summarise it' }
  const { seen } = await (await sessionWorld()).play('claude', [{ claude: { name: 'WebFetch', input } }])
  const { subject } = (await seen.next('request-opened')).request
  expect([subject.type, subject.name, JSON.parse(subject.input)]).toEqual(['tool', 'WebFetch', input])
})

test('Codex asks and posts alike when the model calls its tools from code', async () => {
  const input = 'await tools.exec_command({ cmd: "touch a" }); await tools.mcp__thorp__channel_post({ text: "Hi" })'
  const { session, seen } = await (await sessionWorld()).play('codex', [{ codex: { name: 'exec', input } }])
  const { request } = await seen.next('request-opened')
  expect(request.summary).toBe('touch a')
  await session.answer(request.id, { type: 'approve' })
  await seen.next('idle')
  expect(seen.calls).toMatchObject([{ input: { text: 'Hi' }, fromSubagent: false }])
})

describe('a question that Codex does not wait for', () => {
  const ask = {
    codex: { name: 'request_user_input_async', args: { questions: [{ title: 'Which?', options: ['Red'] }] } },
  }

  test('holds off idle until it is answered', async () => {
    const { play, models } = await sessionWorld()
    const { session, seen } = await play('codex', [ask, { text: 'Waiting' }, { text: 'Red it is' }])
    const { request } = await seen.next('request-opened')
    await seen.next('turn-ended')
    await session.answer(request.id, { type: 'reply', answers: { q1: ['Red'] } })
    await seen.next('idle')
    expect(seen.texts()).toEqual(['Waiting', 'Red it is'])
    expect(models.requests('codex').at(-1).text).toMatch(/Which\?\nRed$/)
  })

  test('is only text at a level that never waits', async () => {
    const { seen } = await (await sessionWorld()).play('codex', [ask, { silent: true }], { permissions: 'edit' })
    await seen.next('idle')
    expect([seen.texts(), seen.of('request-opened')]).toEqual([['Which?\n- Red'], []])
  })
})
