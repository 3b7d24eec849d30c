import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

/** The newest script marker in some text. */
export const lastMarker = (text) => text.match(/\bscript-\d+-plays\b/g)?.at(-1)

/** Text as a model streams it: a few characters at a time, with no regard for words. */
export const piecesOf = (text) =>
  text.match(new RegExp(`.{1,${Math.max(5, Math.ceil(text.length / 200))}}`, 'gsu')) ?? []

export function sendJson(res, status, value, headers = {}) {
  res.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value))
}

/** Starts an event stream and returns the function that sends one event. */
export function eventStream(res) {
  res.writeHead(200, { 'content-type': 'text/event-stream' })
  return (type, data = {}) => res.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
}

/** Serves JSON requests on loopback. `handle` gets `{ at, path, headers, body }` and the response. */
export async function serveJson(handle) {
  const server = createServer(async (req, res) => {
    const at = performance.now()
    try {
      const body = JSON.parse((await text(req)) || '{}')
      await handle({ at, path: req.url.split('?')[0], headers: req.headers, body }, res)
    } catch (error) {
      if (!req.destroyed || req.complete) console.error('A mock model failed:', error)
      res.destroy()
    }
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
