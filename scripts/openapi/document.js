import { readContract } from './calls.js'

/** The calls that take no token. */
const OPEN_CALLS = ['auth.redeem', 'auth.join']

const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
const json = (schema) => ({ 'application/json': { schema } })
const bytes = { '*/*': {} }
const text = { type: 'string' }
const refusal = { $ref: '#/components/responses/Refusal' }
const answers = (description, content) => ({ 200: { description, content }, '4XX': refusal, '5XX': refusal })
const parameter = (place, name, description, more) => ({ in: place, name, description, schema: text, ...more })

const operationOf = ({ path, description, input, output }) => ({
  operationId: path.join('.'),
  tags: [path[0]],
  description,
  ...(OPEN_CALLS.includes(path.join('.')) && { security: [] }),
  ...(input && { requestBody: { required: true, content: json(input) } }),
  responses: answers('The result.', json(output)),
})

/** Bytes and sockets, which the contract does not hold. */
const BESIDE = {
  '/api/files': {
    post: {
      operationId: 'files.upload',
      tags: ['files'],
      description: 'Stores a file, whose id then goes into the `attachments` of `messages.post`.',
      parameters: [
        parameter('query', 'channel', 'The name or id of the channel that it is for.', { required: true }),
        parameter('query', 'name', 'Its file name.'),
      ],
      requestBody: { required: true, content: bytes },
      responses: answers('The stored file.', json(ref('Attachment'))),
    },
  },
  '/api/files/{id}': {
    get: {
      operationId: 'files.download',
      tags: ['files'],
      parameters: [parameter('path', 'id', 'The id of an attachment.', { required: true })],
      responses: answers('Its bytes.', bytes),
    },
  },
  '/api/live': {
    get: {
      operationId: 'live.open',
      tags: ['live'],
      description: 'A WebSocket. A browser gives its token as the subprotocols `thorp` and `bearer.TOKEN`.',
      parameters: [
        parameter('query', 'epoch', 'To resume: the `epoch` of the last snapshot.'),
        parameter('query', 'after', 'To resume: the `seq` of the last frame.', { schema: { type: 'integer' } }),
      ],
      responses: {
        101: { description: 'Each message is one frame.', content: json(ref('LiveFrame')) },
        '4XX': { description: 'Refused, with no body.' },
      },
    },
  },
}

/** The HTTP API as OpenAPI 3.1. */
export async function describeApi(version) {
  const { groups, calls, schemas } = await readContract({
    Problem: 'problem.ts',
    Attachment: 'model.ts',
    LiveFrame: 'live.ts',
  })
  const paths = calls.map((call) => [`/api/${call.path.join('/')}`, { post: operationOf(call) }])
  const body = {
    type: 'object',
    properties: { problem: ref('Problem'), message: { ...text, description: 'The problem in English.' } },
    required: ['problem', 'message'],
  }
  return {
    openapi: '3.1.1',
    info: {
      title: 'Thorp',
      version,
      description: 'Each call is a POST with its input as the JSON body. Times are milliseconds since 1970, in UTC.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    tags: [...groups, { name: 'files' }, { name: 'live' }],
    paths: { ...Object.fromEntries(paths), ...BESIDE },
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer', description: 'From `thorp token create NAME`.' } },
      responses: { Refusal: { description: 'Why the call was refused or failed.', content: json(body) } },
      schemas,
    },
  }
}
