/**
 * Control characters, invisible characters and bidirectional marks. Each can repaint a terminal or hide part of a
 * command.
 */
export const UNSEEN = /(?![\t\n]|\r\n)[\p{Cc}\p{Bidi_Control}\u200b\u2060-\u2064\ufeff\u{e0000}-\u{e007f}]/gu
