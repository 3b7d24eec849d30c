import { normalName } from './text.ts'

/** What a name must be once it is in its normal form. The schemas hold to these, and forms check them first. */
export const CHANNEL_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u
export const HANDLE = /^[a-z](?:[a-z\d_-]*[a-z\d])?$/

/** Of the name of a person, machine, token, project or space. */
export const LABEL_LENGTH = 80

/** Picks what has this id, or this name however it was typed. */
export const isNamed = (wanted: string) => (item: { id: string; name: string }) =>
  item.id === wanted || normalName(item.name) === normalName(wanted)
