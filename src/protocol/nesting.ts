import { limits } from './limits.ts'

/** `JSON.parse` takes any depth, but `JSON.stringify` and every other walk of its result recurse. */
export function nestsTooDeep(value: unknown, room: number = limits.jsonDepth): boolean {
  if (typeof value !== 'object' || value === null) return false
  return room === 0 || Object.values(value).some((inner) => nestsTooDeep(inner, room - 1))
}
