import type { Usage } from './session-events.ts'
import type { Spend } from './usage-shapes.ts'

export type * from './usage-shapes.ts'

export const spendOf = ({ estimated = false, unpriced, ...usage }: Usage): Spend => ({
  ...usage,
  estimated,
  incomplete: Boolean(unpriced),
})
