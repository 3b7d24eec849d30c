import { OpenAPIGenerator } from '@orpc/openapi'
import { ZodToJsonSchemaConverter } from '@orpc/zod/zod4'
import * as z from 'zod'
import { groupComments, importProtocol } from './comments.js'

/** The calls that take no token. */
const OPEN_CALLS = ['auth.redeem', 'auth.join']

const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
const json = (schema) => ({ 'application/json': { schema } })
const bytes = { '*/*': {} }
const text = { type: 'string' }
const refusal = { $ref: '#/components/responses/Refusal' }
const answers = (description, content) => ({ 200: { description, content }, '4XX': refusal, '5XX': refusal })
const parameter = (place, name, description, more) => ({ in: place, name, description, schema: text, ...more })

const completed = ({ responses, ...operation }) => ({
  ...operation,
  tags: [operation.operationId.split('.')[0]],
  ...(OPEN_CALLS.includes(operation.operationId) && { security: [] }),
  responses: answers('The result.', responses[200].content),
})

/** A record over an enum has every key, which the converter does not say. */
function spellOutRecords({ next, schema }) {
  const [required, json] = next()
  const keys = schema.def.keyType?.options
  if (!keys || schema.def.partial || !json.propertyNames) return [required, json]
  const { propertyNames, additionalProperties: value, ...rest } = json
  return [required, { ...rest, properties: Object.fromEntries(keys.map((key) => [key, value])), required: keys }]
}

/** The schemas that `part` refers to, directly or through others. The rest are the link's. */
function schemasIn(part, all, found = {}) {
  for (const [, name] of JSON.stringify(part).matchAll(/#\/components\/schemas\/(\w+)/g)) {
    if (name in found) continue
    found[name] = all[name]
    schemasIn(all[name], all, found)
  }
  return found
}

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
  const { contract, ...protocol } = await importProtocol()
  const shapes = Object.entries(protocol).filter(([name, value]) => /^[A-Z]/.test(name) && value instanceof z.ZodType)
  const converter = new ZodToJsonSchemaConverter({
    maxLazyDepth: Infinity,
    maxStructureDepth: Infinity,
    interceptors: [spellOutRecords],
  })
  const generated = await new OpenAPIGenerator({ schemaConverters: [converter] }).generate(contract, {
    commonSchemas: Object.fromEntries(shapes.map(([name, schema]) => [name, { schema, strategy: 'output' }])),
  })
  const calls = Object.entries(generated.paths).map(([path, { post }]) => [`/api${path}`, { post: completed(post) }])
  const paths = { ...Object.fromEntries(calls), ...BESIDE }
  const groups = Object.entries(contract).map(([name, group]) => ({ name, description: groupComments.get(group) }))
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
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer', description: 'From `thorp token create NAME`.' } },
      responses: { Refusal: { description: 'Why the call was refused or failed.', content: json(body) } },
      schemas: schemasIn([body, paths], generated.components.schemas),
    },
  }
}
