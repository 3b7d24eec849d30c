import { expect, test } from 'vitest'
import { inert } from './output.ts'

test('what a terminal would not show is spelled out, and JSON keeps its value', () => {
  const text = 'ls\u{e0072}\u200b\u202e\x1b[2K\r é🎉\n'
  expect(inert(text)).toBe('ls\\udb40\\udc72\\u200b\\u202e\\u001b[2K\\u000d é🎉\n')
  expect(JSON.parse(inert(JSON.stringify(text)))).toBe(text)
})
