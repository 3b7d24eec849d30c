import { expect, test } from 'vitest'
import { visible } from './visible.ts'

test('spells out what a model would read and a person would not see', () => {
  expect(visible('ok\u{e0072}\u{e006d}\u2063\u202e\r')).toBe('ok⟨U+E0072⟩⟨U+E006D⟩⟨U+2063⟩⟨U+202E⟩⟨U+000D⟩')
})

test('leaves ordinary text as it is', () => {
  const text = 'a\tb\r\n葛\u{e0100} 👩\u200d💻\n'
  expect(visible(text)).toBe(text)
})
