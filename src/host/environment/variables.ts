import { delimiter, isAbsolute } from 'node:path'
import which from 'which'

export type Variables = Record<string, string>

/** The variables that are set and not unwanted. */
export function without(env: Record<string, unknown>, isUnwanted: (name: string) => boolean): Variables {
  const isKept = (entry: [string, unknown]): entry is [string, string] =>
    typeof entry[1] === 'string' && !isUnwanted(entry[0])
  return Object.fromEntries(Object.entries(env).filter(isKept))
}

/** A relative entry would find a program in whatever folder Thorp or an agent is in. */
export const foldersOf = (path = '') => path.split(delimiter).filter(isAbsolute)

export const findIn = async (folders: string[], name: string) =>
  folders.length > 0 ? which(name, { path: folders.join(delimiter), nothrow: true }) : null
