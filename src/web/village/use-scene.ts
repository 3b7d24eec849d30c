import { useEffect, useMemo, useRef } from 'react'
import type { Lot } from './lots.ts'
import { type Cast, planScene, type Scene } from './scene.ts'

function recall(key: string): Lot[] {
  try {
    const lots: Lot[] = JSON.parse(localStorage.getItem(key) ?? '[]')
    return lots.every(({ side, row, col, size }) => [side, row, col, size].every(Number.isInteger)) ? lots : []
  } catch {
    return []
  }
}

/** The scene for a cast. This browser remembers who has which lot, so that a reload gives the same village. */
export function useScene({ buddies, projects, spaces, queue, spaceId, selectedId }: Cast, tall: boolean): Scene {
  const key = `thorp.village.${tall ? 'tall' : 'wide'}.${spaceId ?? 'all'}`
  const last = useRef<{ key: string; scene: Scene }>(null)
  const scene = useMemo(() => {
    const before = last.current?.key === key ? last.current.scene : { lots: recall(key) }
    return planScene({ buddies, projects, spaces, queue, spaceId, selectedId }, tall, before)
  }, [buddies, projects, spaces, queue, spaceId, selectedId, tall, key])
  useEffect(() => {
    last.current = { key, scene }
  }, [key, scene])
  const lots = JSON.stringify(scene.lots)
  useEffect(() => localStorage.setItem(key, lots), [key, lots])
  return scene
}
