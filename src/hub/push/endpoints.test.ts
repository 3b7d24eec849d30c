import { expect, test } from 'vitest'
import { checkEndpoint } from './endpoints.ts'

test.each([
  'https://fcm.googleapis.com/fcm/send/a:b',
  'https://FCM.googleapis.com:443/wp/a',
  'https://updates.push.services.mozilla.com/wpush/v2/a',
  'https://web.push.apple.com/a',
  'https://wns2-par02p.notify.windows.com/w/?token=a',
])('%s is a browser’s service', (endpoint) => expect(() => checkEndpoint(endpoint, '')).not.toThrow())

test.each([
  'http://fcm.googleapis.com/a',
  'https://fcm.googleapis.com:8443/a',
  'https://fcm.googleapis.com.example.test/a',
  'https://fcm.googleapis.com@example.test/a',
  'https://name:word@fcm.googleapis.com/a',
  'https://example.test/.push.apple.com',
  'https://notpush.apple.com/a',
  'blob:https://fcm.googleapis.com/a',
  'https://push.example.test:444/a',
  'data:text/plain,a',
])('%s is refused', (endpoint) =>
  expect(() => checkEndpoint(endpoint, 'https://push.example.test, data:x')).toThrow('THORP_PUSH_ORIGINS'),
)

test('the operator’s origins are read as they are typed', () => {
  const named = ' https://One.example.test/ ,nonsense,\nhttp://two.example.test:8080'
  for (const endpoint of ['https://one.example.test/a', 'http://two.example.test:8080/a']) {
    expect(() => checkEndpoint(endpoint, named)).not.toThrow()
  }
})
