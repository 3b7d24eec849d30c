import { ProblemError } from '../../protocol/problem.ts'

/** The push services of Chromium-based browsers, Firefox, Safari, and Edge on Windows. */
const BROWSER_SERVICES = [
  /^https:\/\/(fcm\.googleapis|jmt17\.google)\.com$/,
  /^https:\/\/updates\.push\.services\.mozilla\.com$/,
  /^https:\/\/[a-z\d-]+\.push\.apple\.com$/,
  /^https:\/\/[a-z\d-]+\.notify\.windows\.com$/,
]

/** An endpoint comes from a user, so the hub calls it only at a known push service or one that the operator named. */
export function checkEndpoint(endpoint: string, named = process.env.THORP_PUSH_ORIGINS ?? ''): void {
  const { protocol, host, username, password } = new URL(endpoint)
  // Not `URL.origin`, which looks inside a blob: address and is "null" for most other schemes.
  const origin = `${protocol}//${host}`
  const allowed =
    BROWSER_SERVICES.some((service) => service.test(origin)) ||
    named.split(/[\s,]+/).some((entry) => URL.canParse(entry) && new URL(entry).origin === origin)
  if (!allowed || username || password) throw new ProblemError('pushServiceUnknown', { origin })
}
