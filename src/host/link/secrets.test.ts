import { expect, test } from 'vitest'
import { secretHider } from './secrets.ts'

test('hides the values of secret variables, and no word or path that only looks like one', () => {
  const hide = secretHider({
    SOME_API_KEY: 'made-up-"key"-123',
    LONGER_TOKEN: 'made-up-"key"-123456',
    DATABASE_URL: 'postgres://app:made%2Fup-password@db/app',
    POSTGRES_PASSWORD: 'postgres',
    TLS_KEY: '/etc/ssl/private/key.pem',
    EDITOR: 'a-long-editor-name',
  })
  const kept = 'postgres /etc/ssl/private/key.pem a-long-editor-name'
  expect(hide({ texts: ['made-up-"key"-123 made-up-"key"-123456', 'made/up-password', kept], count: 1 })).toEqual({
    texts: ['[SOME_API_KEY] [LONGER_TOKEN]', '[DATABASE_URL]', kept],
    count: 1,
  })
})
