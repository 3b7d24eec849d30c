import type { Env } from '../environment/child-env.ts'

/**
 * A dispatcher for the proxy that the environment names, which git uses too. Node's `fetch` ignores those variables.
 */
export function proxyOf(env: Env): (() => Promise<{ dispatcher: unknown }>) | undefined {
  const read = (name: string) => env[name] ?? env[name.toUpperCase()] ?? ''
  const withScheme = (address: string) => (!address || address.includes('://') ? address : `http://${address}`)
  const [httpProxy, httpsProxy] = [withScheme(read('http_proxy')), withScheme(read('https_proxy'))]
  if (!httpProxy && !httpsProxy) return undefined
  let agent: Promise<unknown> | undefined
  return async () => {
    agent ??= import('undici').then(
      (undici) => new undici.EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy: read('no_proxy') }),
    )
    return { dispatcher: await agent }
  }
}
