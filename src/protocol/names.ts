import { normalName } from './text.ts'

/** The patterns that a name must match after it is normalized. The schemas enforce them, and forms check them early. */
export const CHANNEL_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u
export const HANDLE = /^[a-z](?:[a-z\d_-]*[a-z\d])?$/

/** The longest name of a person, machine, token, project or space. */
export const LABEL_LENGTH = 80

/** Picks what has this id, or this name however it was typed. */
export const isNamed = (wanted: string) => (item: { id: string; name: string }) =>
  item.id === wanted || normalName(item.name) === normalName(wanted)
