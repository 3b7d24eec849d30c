import type { IncomingMessage } from 'node:http'

const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i

/**
 * Coming from loopback proves nothing: any page that the person visits can send requests here. A foreign Host means DNS
 * rebinding, and a foreign Origin means another site's script.
 */
export function isOwnRequest({ headers: { host = '', origin } }: IncomingMessage, publicUrl: string): boolean {
  // A proxy on this machine may pass the public Host on, or put in its own.
  if (LOOPBACK.test(host)) return origin === undefined || origin === `http://${host}` || origin === publicUrl
  return `https://${host.toLowerCase().replace(/:443$/, '')}` === publicUrl && (origin ?? publicUrl) === publicUrl
}

/** The caller's port if the caller is on this machine, else 0. */
export const loopbackPortOf = ({ socket }: IncomingMessage): number =>
  (socket.remoteAddress === socket.localAddress && socket.remotePort) || 0

/** A browser's WebSocket cannot set headers, so its token comes as a subprotocol. */
export function tokenOf({ headers }: IncomingMessage): string | undefined {
  const header = /^Bearer (\S+)$/i.exec(headers.authorization ?? '')
  return (header ?? /(?:^|[ ,])bearer\.([\w-]+)/.exec(headers['sec-websocket-protocol'] ?? ''))?.[1]
}

/** Pages load nothing from elsewhere, run no inline script and cannot be framed. */
export const SECURITY_HEADERS = {
  'content-security-policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; " +
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
}
