import type { Buddy } from '../../protocol/village.ts'

/** `size` is in CSS pixels. */
export function BuddyPortrait({ size }: { buddy: Buddy; size: number }) {
  return <canvas style={{ width: size, height: size }} />
}
