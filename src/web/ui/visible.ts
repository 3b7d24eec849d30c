import { UNSEEN } from '../../protocol/unseen.ts'

/** Spells out characters that could hide or reorder part of what a person is asked to judge. */
export const visible = (text: string) =>
  text.replace(UNSEEN, (sign) => `⟨U+${sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}⟩`)
