/** Spells out characters that could hide or reorder part of what a person is asked to judge. */
export const visible = (text: string) =>
  text.replace(
    /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}\u200b\u2060-\u2064\ufeff\u{e0000}-\u{e007f}]/gu,
    (sign) => `⟨U+${sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`,
  )
