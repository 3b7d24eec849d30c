import { useLayoutEffect, useRef } from 'react'
import type { Buddy } from '../../protocol/village.ts'
import { creature, lookOf } from './art/creature.ts'
import { penOn } from './art/pen.ts'

/** A buddy's face, as it is in the village. `size` is in CSS pixels. */
export function BuddyPortrait({ buddy, size }: { buddy: Pick<Buddy, 'seq' | 'look'>; size: number }) {
  const seq = buddy.look ?? buddy.seq
  const canvas = useRef<HTMLCanvasElement>(null)
  useLayoutEffect(() => {
    if (!canvas.current) return
    // At least double, so that it stays sharp when the window moves to a finer screen.
    const pixels = Math.ceil(size * Math.max(2, devicePixelRatio))
    const [pen, look] = [penOn(canvas.current, pixels, pixels), lookOf(seq)]
    pen.box(0, 0, pixels, pixels, 0, `${look.coat}48`)
    pen.at(pixels / 2, pixels * (0.4 + look.height / 78), () => creature(pen, look, 'glad'), pixels / 60)
  }, [seq, size])
  return <canvas ref={canvas} className="shrink-0 rounded-[28%]" style={{ width: size, height: size }} />
}
