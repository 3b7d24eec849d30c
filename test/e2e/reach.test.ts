import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { freePort } from '../support/scratch.ts'
import { startThorp } from '../support/thorp.ts'

async function start(options = {}) {
  const thorp = await startThorp(options)
  onTestFinished(() => thorp.close())
  return thorp
}

test('a machine joins a hub over TLS, but not one whose certificate it cannot check', async () => {
  const port = await freePort()
  const hub = await start({
    before({ dir, env }) {
      const [cert, key] = [join(dir, 'cert.pem'), join(dir, 'key.pem')]
      const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=IP:127.0.0.1']
      execFileSync(
        'openssl',
        ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject],
        { stdio: 'ignore' },
      )
      const reach = { THORP_PUBLIC_URL: `https://127.0.0.1:${port}`, THORP_LISTEN: `127.0.0.1:${port}` }
      Object.assign(env, { ...reach, THORP_TLS_CERT: cert, THORP_TLS_KEY: key })
    },
  })
  const { url } = await hub.cli('invite', 'remote')
  expect(url).toMatch(`https://127.0.0.1:${port}/`)

  const machine = await start({ env: { NODE_EXTRA_CA_CERTS: hub.env.THORP_TLS_CERT } })
  expect((await machine.run(['join', url], { env: { NODE_EXTRA_CA_CERTS: '' } })).stderr).toMatch(
    /self.signed certificate/,
  )
  expect((await machine.run(['join', 'http://hub.example.test/#signin=code'])).stderr).toContain(
    'must be reached by https',
  )
  expect((await machine.run(['join', url])).stdout).toContain('To refuse this')
  expect((await machine.cli('status')).team).toMatchObject({ connected: true })
  expect(await machine.cli('host', 'list')).toMatchObject([{ local: true }, { local: false, connected: true }])
})

test('behind a proxy, the public name and origin are served, and no other', async () => {
  const hub = await start({ env: { THORP_PUBLIC_URL: 'https://Thorp.example.test/' } })
  async function statusWith(headers) {
    const sent = request(`${hub.url}/api/channels/list`, {
      method: 'POST',
      headers: { authorization: `Bearer ${hub.address().token}`, ...headers },
    })
    return (await once(sent.end(), 'response'))[0].resume().statusCode
  }
  const [host, origin] = ['thorp.example.test', 'https://thorp.example.test']
  expect([await statusWith({ host, origin }), await statusWith({ origin })]).toEqual([200, 200])
  for (const foreign of [{ host: 'other.example.test' }, { host, origin: `http://${host}` }])
    expect(await statusWith(foreign)).toBe(403)

  for (const [env, cause] of [
    [{ THORP_PUBLIC_URL: '', THORP_LISTEN: '127.0.0.1:0' }, 'To listen beyond loopback'],
    [{ THORP_LISTEN: '127.0.0.1:0' }, 'To listen beyond loopback'],
    [{ THORP_PUBLIC_URL: `http://${host}` }, 'must be an https address'],
    [{ THORP_LISTEN: '443', THORP_BEHIND_PROXY: 'on' }, 'an address and a port'],
    [{ THORP_TLS_CERT: 'missing.pem' }, 'cannot use the certificate'],
  ]) {
    expect(await hub.run(['serve'], { env })).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(cause) })
  }
})
