import { expect, test } from 'vitest'
import { createClient } from './client.ts'
import { askOf } from './requests.ts'

const edit = { id: 'e', type: 'fileChange', changes: [{ path: '/w/a.txt', kind: { type: 'add' }, diff: 'new\n' }] }
const started = (threadId) => ({ method: 'item/started', params: { threadId, item: edit } })
const approval = { id: 7, method: 'item/fileChange/requestApproval', params: { threadId: 't', itemId: 'e' } }

function asked(before, subagentId?) {
  const sent = []
  const client = createClient((message) => sent.push(message))
  for (const message of before) client.receive(message)
  return { client, sent, ask: askOf('r', client.receive(approval).request, { cwd: '/w', subagentId }) }
}

test('an edit is offered only with the diff that its own thread showed', () => {
  expect(asked([started('t')]).ask.request.subject.diff).toContain('+new')
  expect([asked([]).ask, asked([started('other')]).ask]).toEqual([undefined, undefined])
})

test('a denial’s reason goes in before the decision, starts no turn, and reaches no sub-agent', () => {
  const [denial, decision] = [
    { type: 'deny', reason: 'Use $tool' },
    { id: 7, result: { decision: 'decline' } },
  ]
  const { client, sent, ask } = asked([started('t')])
  client.answer(ask, denial)
  const content = [{ text: 'The owner denied that: Use $tool' }]
  expect(sent).toMatchObject([{ method: 'thread/inject_items', params: { threadId: 't', items: [{ content }] } }])
  client.receive({ id: sent[0].id, error: { message: 'Not now' } })
  expect(sent.slice(1)).toEqual([decision])

  const child = asked([started('t')], 't')
  child.client.answer(child.ask, denial)
  expect(child.sent).toEqual([decision])
})
