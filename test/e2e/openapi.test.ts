import { isContractProcedure } from '@orpc/contract'
import { Validator } from '@seriousme/openapi-schema-validator'
import Ajv from 'ajv/dist/2020.js'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { createApi, resultOf } from '../../src/protocol/client.ts'
import { contract } from '../../src/protocol/contract.ts'
import { reply, scene, write } from '../support/scenes.ts'
import { startThorp } from '../support/thorp.ts'

let thorp
let document
let ajv

beforeAll(async () => {
  thorp = await startThorp()
  const text = await (await fetch(`${thorp.url}/openapi.json`)).text()
  document = JSON.parse(text)
  // Clients should expect new fields, but here a field that is not described is a fault.
  const closed = JSON.parse(text, (_, value) =>
    value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value,
  )
  ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(closed, 'api')
})
afterAll(() => thorp?.close())

/** What is wrong with a value as the JSON content at that place in the document. */
function faults(place, value) {
  const steps = [...place, 'content', 'application/json', 'schema']
  const validate = ajv.getSchema(`api#/${steps.map((step) => String(step).replaceAll('/', '~1')).join('/')}`)
  return validate(value) ? [] : validate.errors
}

const REFUSAL = ['components', 'responses', 'Refusal']
const headers = () => ({ authorization: `Bearer ${thorp.address().token}`, 'content-type': 'application/json' })

/** Every call that is made with this is checked against the document, both ways. */
const api = createApi(async (path, body) => {
  const response = await fetch(thorp.url + path, { method: 'POST', headers: headers(), body })
  const text = await response.text()
  const operation = ['paths', path, 'post']
  expect(faults(response.ok ? [...operation, 'responses', 200] : REFUSAL, JSON.parse(text)), path).toEqual([])
  if (response.ok && document.paths[path].post.requestBody) {
    expect(faults([...operation, 'requestBody'], JSON.parse(body)), path).toEqual([])
  }
  return { ok: response.ok, body: text }
})

const pathsOf = (group, prefix) =>
  isContractProcedure(group)
    ? prefix
    : Object.entries(group).flatMap(([name, part]) => pathsOf(part, `${prefix}/${name}`))

test('it is valid OpenAPI 3.1 with every call of the contract, and its comments', async () => {
  const validator = new Validator()
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true })
  expect(validator.version).toBe('3.1')
  expect(Object.keys(document.paths)).toEqual([
    ...pathsOf(contract, '/api'),
    '/api/files',
    '/api/files/{id}',
    '/api/live',
  ])
  const { description, requestBody } = document.paths['/api/messages/post'].post
  expect(description).toContain('posts once')
  expect(requestBody.content['application/json'].schema.properties.attachments.description).toContain('uploaded')
  expect(document.components.schemas.Message.properties.seq.description).toContain('Orders messages')
  expect(document.components.schemas.Buddy.properties.can.required).toContain('resume')
})

test('exactly the calls that it marks as open need no token', async () => {
  for (const path of pathsOf(contract, '/api')) {
    const response = await fetch(thorp.url + path, { method: 'POST', body: '{}' })
    const body = await response.json()
    expect(body.problem?.code !== 'signedOut', path).toBe(document.paths[path].post.security?.length === 0)
    if (!response.ok) expect(faults(REFUSAL, body), path).toEqual([])
  }
})

test('real answers and live frames fit it', async () => {
  const frames = []
  const socket = new WebSocket(`${thorp.url.replace('http', 'ws')}/api/live`, { headers: headers() })
  socket.on('message', (frame) => frames.push(JSON.parse(frame)))

  const here = await scene({ ...thorp, api }, 'claude', { permissions: 'ask' })
  const { channel, handle, repo } = here
  const upload = await fetch(`${thorp.url}/api/files?channel=${channel}&name=notes.txt`, {
    method: 'POST',
    headers: headers(),
    body: 'notes',
  })
  const file = resultOf({ ok: upload.ok, body: await upload.text() })
  expect(faults(['paths', '/api/files', 'post', 'responses', 200], file)).toEqual([])

  const working = await here.mention([write('new.txt'), reply('Written.')], { attachments: [file.id] })
  await api.desk.answer({ id: (await working.request()).id, answer: { type: 'approve' } })
  const { id, sessionId } = await working.ended()
  await here.ask([{ status: 500 }])
  await Promise.all([
    ...['get', 'transcript', 'given', 'diff'].map((name) => api.runs[name]({ id })),
    ...['get', 'history'].map((name) => api.sessions[name]({ id: sessionId })),
    ...['channels', 'desk', 'runs', 'sessions', 'projects', 'spaces'].map((group) => api[group].list({})),
    here.history(),
    api.agents.history({ handle }),
    api.agents.handles(),
    api.search.find({ text: 'written' }),
    api.doctor.check({ channel }),
    api.sessions.past({}),
    api.hosts.detect(),
    api.hosts.listFolders({}),
    api.hosts.checkFolder({ path: repo.path }),
    api.system.status(),
    api.push.status(),
  ])
  await expect(api.runs.get({ id: 'none' })).rejects.toThrow('There is no run')

  socket.close()
  const types = frames.flatMap((frame) => frame.changes?.map(({ type }) => type) ?? frame.type)
  expect(types).toEqual(expect.arrayContaining(['snapshot', 'message', 'run', 'request', 'buddy']))
  expect(frames.flatMap((frame) => faults(['paths', '/api/live', 'get', 'responses', 101], frame))).toEqual([])
})

test('a wrong answer does not fit it', async () => {
  const channel = await api.channels.create({ name: 'shapes' })
  for (const wrong of [{ name: 1 }, { topic: undefined }, { halt: { cause: 'other', at: 1 } }, { extra: true }]) {
    expect(faults(['paths', '/api/channels/create', 'post', 'responses', 200], { ...channel, ...wrong })).not.toEqual(
      [],
    )
  }
})
