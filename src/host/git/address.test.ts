import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseAddress, redact } from './address.ts'

test.each([
  ['https://GitHub.com/a/b.git/', 'https:', 'github.com', 'a/b'],
  ['http://me:pw@example.test:3000/git/a/b', 'http:', 'example.test:3000', 'git/a/b'],
  ['git@GitHub.com:a/b.git', 'ssh:', 'github.com', 'a/b'],
  ['work:/a/b', 'ssh:', 'work', 'a/b'],
  ['ssh://git@example.test:2222/a/b.git', 'ssh:', 'example.test:2222', 'a/b'],
  ['git+ssh://git@[::1]/a/b.js.git', 'ssh:', '[::1]', 'a/b.js'],
])('%s is understood', (remote, protocol, host, path) => {
  expect(parseAddress(remote)).toMatchObject({ protocol, host, segments: path.split('/') })
})

test.each(['/srv/a.git', '../a:b', 'file:///srv/a.git', 'ext::program', ''])('%j is on no forge', (remote) => {
  expect(parseAddress(remote)).toBeNull()
})

test('any password is read from an address and removed from text', () => {
  const property = fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (password) => {
    const url = `https://me:${encodeURIComponent(password)}@example.test/a/b.git`
    expect(parseAddress(url).credential).toEqual({ username: 'me', password })
    expect(redact(`fatal: '${url}' failed`)).toBe("fatal: 'https://example.test/a/b.git' failed")
  })
  fc.assert(property, { seed: 1 })
})
