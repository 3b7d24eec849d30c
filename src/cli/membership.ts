import { readJsonFile } from '../system/json-file.ts'
import type { Home, Joined } from './home.ts'

export const readMembership = (file: string): Joined | undefined =>
  readJsonFile<Joined>(file, 'url', 'hostId', 'token', 'hostToken')

/** The hub that this machine has joined, if any. */
export const joinedOf = (home: Home): Joined | undefined => readMembership(home.joined)
