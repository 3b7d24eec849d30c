import { limits } from './limits.ts'

/**
 * `JSON.parse` accepts any depth, but `JSON.stringify` and other recursive code can overflow the stack on its result.
 */
export function nestsTooDeep(value: unknown, room: number = limits.jsonDepth): boolean {
  if (typeof value !== 'object' || value === null) return false
  return room === 0 || Object.values(value).some((inner) => nestsTooDeep(inner, room - 1))
}
