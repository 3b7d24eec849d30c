import { createECDH, createPublicKey, randomBytes, verify } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import ece from 'http_ece'

export const TEXTS = {
  asks: '{{name}} needs you',
  failed: '{{name}} failed',
  addressed: '{{name}} wrote to you in #{{channel}}',
  test: 'It works',
}

/** The sender's key and claims, if the VAPID header's signature is good. */
function senderOf(authorization) {
  const [, signed, signature, publicKey] = /^vapid t=(\S+)\.([\w-]+), k=(\S+)$/.exec(authorization)
  const point = Buffer.from(publicKey, 'base64url')
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'))
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } })
  const good = verify(
    'sha256',
    Buffer.from(signed),
    { key, dsaEncoding: 'ieee-p1363' },
    Buffer.from(signature, 'base64url'),
  )
  return good && { publicKey, ...JSON.parse(Buffer.from(signed.split('.')[1], 'base64url')) }
}

/** A push service on loopback, with the browsers' ends of its subscriptions. */
export async function startPushService() {
  const devices = new Map()
  const server = createServer(async (request, response) => {
    const { keys, device } = devices.get(request.url)
    const payload = JSON.parse(ece.decrypt(await buffer(request), { version: 'aes128gcm', ...keys }))
    const [status, headers] = device.answers.shift() ?? [201]
    device.calls++
    device.sender = senderOf(request.headers.authorization)
    if (status === 201) device.received.push(payload)
    response.writeHead(status, headers).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`

  return {
    origin,
    /** A new subscription. The service gives its `answers`, each `[status, headers]`, before it takes pushes. */
    device(texts = TEXTS) {
      const path = `/send/${devices.size}`
      const privateKey = createECDH('prime256v1')
      const keys = { p256dh: privateKey.generateKeys('base64url'), auth: randomBytes(16).toString('base64url') }
      const subscription = { endpoint: origin + path, keys, texts }
      const device = { subscription, received: [], answers: [], calls: 0, sender: undefined }
      devices.set(path, { keys: { privateKey, authSecret: keys.auth }, device })
      return device
    },
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
