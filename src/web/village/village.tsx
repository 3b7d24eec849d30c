import type { VillageProps } from './props.ts'

/** Fills its parent, which must have a height. */
export function Village({ text }: VillageProps) {
  return <section aria-label={text.label} className="size-full" />
}
