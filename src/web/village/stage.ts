import type { Actor } from './art/actor.ts'
import { type Camera, glide, keepNear, pan, zoomAt } from './camera.ts'
import type { Target } from './captions.ts'
import { around, clamp, contains, type Point, type Rect, type Size } from './geometry.ts'
import { type Gestures, listen } from './gestures.ts'
import { createPainter } from './painter.ts'
import { BUBBLE_LIFT, fitAround, isBubble, type Pin, placeCard, placePins, readPins } from './pins.ts'
import type { VillageProps } from './props.ts'
import type { Scene } from './scene.ts'
import { direct, step } from './troupe.ts'

interface Script extends Pick<VillageProps, 'selectedId' | 'spaceId' | 'text' | 'onSelect'> {
  scene: Scene
  view: Size
  onHover(id: string | null): void
}

/** How long the zoom must hold still before everything is painted afresh for it. */
const SETTLE_MS = 140

/** Owns the canvas, the camera and the clock. It draws only when something has changed, and never in a hidden tab. */
export function createStage(root: HTMLElement, canvas: HTMLCanvasElement, first: Script) {
  const closing = new AbortController()
  const { signal } = closing
  const calm = matchMedia('(prefers-reduced-motion: reduce)')
  let script = first
  let actors = direct(new Map<string, Actor>(), first.scene, false)
  let paint: ReturnType<typeof createPainter> | undefined
  let pins: Pin[] = []
  let placed: { camera?: Camera; taken: Rect[] } = { taken: [] }
  let targets: Target[] = []
  let hoveredId: string | null = null
  /** Where the person has put the camera. Until they do, it fits the village. */
  let chosen: Camera | null = null
  let fitted: Camera = { x: 0, y: 0, zoom: 1 }
  let camera: Camera | undefined
  const sharp = { zoom: 0, lastZoom: 0, since: 0 }
  const clock = { frame: 0, timer: 0, last: 0 }

  function wake() {
    clearTimeout(clock.timer)
    if (!document.hidden && !signal.aborted) clock.frame ||= requestAnimationFrame(draw)
  }

  function draw(now: number) {
    clock.frame = 0
    if (document.hidden || !paint) return
    const { scene, view } = script
    // A frame's time can be earlier than that of a repaint before it, and a glide backwards flies off without bound.
    const seconds = clock.last ? clamp((now - clock.last) / 1000, 0, 0.25) : 1 / 60
    const goal = chosen ?? fitted
    camera = camera && !calm.matches ? glide(camera, goal, seconds) : goal
    if (camera.zoom !== sharp.lastZoom) Object.assign(sharp, { lastZoom: camera.zoom, since: now })
    if (now - sharp.since > SETTLE_MS || Math.abs(Math.log2(camera.zoom / sharp.zoom)) > 1) sharp.zoom = camera.zoom
    if (placed.camera !== camera) placed = { camera, taken: placePins(pins, camera, view, scene.layout) }

    const beat = step(actors, seconds)
    const time = calm.matches ? 0 : now
    const done = paint({
      ...script,
      scene,
      actors,
      camera,
      sharpZoom: sharp.zoom,
      time,
      hoveredId,
      taken: placed.taken,
    })
    targets = done.targets
    const card = root.querySelector<HTMLElement>('[data-card]')
    const hovered = targets.findLast(({ actor }) => actor.buddy.id === hoveredId)
    if (card) placeCard(card, hovered?.body, view)

    const busy = beat === 0 || camera !== goal || sharp.zoom !== camera.zoom || !done.sharp
    root.dataset.moving = `${busy}`
    clock.last = busy ? now : 0
    if (busy) wake()
    else if (!calm.matches && Number.isFinite(beat)) clock.timer = window.setTimeout(wake, beat - (now % beat))
  }

  function measure() {
    pins = readPins(root)
    fitted = fitAround(pins.find(isBubble), script.view, script.scene.layout)
    placed = { taken: [] }
    root.dataset.moving = 'true'
    wake()
  }

  function repaint() {
    // The page says which theme holds through its colour scheme, and that shows in any colour that depends on it.
    const dusk = getComputedStyle(canvas).color === 'rgb(0, 0, 0)'
    paint = createPainter(canvas, script.view, dusk)
    measure()
    // Resizing has cleared the canvas, so waiting for the next frame would flash.
    cancelAnimationFrame(clock.frame)
    draw(performance.now())
  }

  function watchRatio() {
    const changed = () => {
      watchRatio()
      repaint()
    }
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, { signal, once: true })
  }

  function move(to: Camera, atOnce: boolean) {
    chosen = keepNear(to, script.scene.layout.bounds)
    if (atOnce) camera = chosen
    root.dataset.moving = 'true'
    wake()
  }

  const targetAt = (at: Point, reach: number) =>
    targets.find(({ body }) => contains(around(body, reach), at))?.actor.buddy.id
  const gestures: Gestures = {
    pan: (by) => move(pan(camera ?? fitted, by), true),
    zoom(factor, at) {
      const { view } = script
      move(zoomAt((at ? camera : chosen) ?? fitted, view, at ?? { x: view.w / 2, y: view.h / 2 }, factor, fitted), !!at)
    },
    fit() {
      chosen = null
      measure()
    },
    hover(at) {
      const id = (at && targetAt(at, 2)) ?? null
      if (id === hoveredId) return
      hoveredId = id
      canvas.style.cursor = id ? 'pointer' : ''
      script.onHover(id)
      wake()
    },
    tap: (at) => script.onSelect(targetAt(at, 2) ?? targetAt(at, 12) ?? null),
  }

  listen(canvas, gestures, signal)
  watchRatio()
  const sizes = new ResizeObserver(measure)
  const theme = new MutationObserver(repaint)
  theme.observe(document.documentElement, { attributeFilter: ['data-theme'] })
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', repaint, { signal })
  document.fonts.addEventListener('loadingdone', repaint, { signal })
  document.addEventListener('visibilitychange', wake, { signal })
  calm.addEventListener('change', wake, { signal })

  return {
    gestures,
    /** Call it after every render, since the pinned elements may have changed too. */
    update(next: Script) {
      const before = script
      script = next
      const sameLand = next.spaceId === before.spaceId
      if (!sameLand) chosen = null
      if (next.scene !== before.scene || next.text !== before.text)
        actors = direct(
          actors,
          next.scene,
          sameLand && before.scene.parts.size + before.scene.projects.size > 0 && !calm.matches && !document.hidden,
        )
      if (next.view !== before.view || !paint) repaint()
      else measure()
      sizes.disconnect()
      for (const { element } of pins.filter(isBubble)) sizes.observe(element)
    },
    /** Goes to where a buddy is or is heading, close enough to read its label. */
    focus(id: string) {
      const actor = actors.get(id)
      const at = actor?.trail.at(-1)
      if (!at) return
      const zoom = Math.max((chosen ?? fitted).zoom, 0.85)
      const bubble = actor?.turn ? pins.find(isBubble) : undefined
      // The question of the first in line stays in view, as far as the buddy itself does.
      const above = bubble ? (at.y - bubble.y + BUBBLE_LIFT) * zoom + bubble.h + 16 : 0
      const drop = Math.min(Math.max(0, above - script.view.h / 2), script.view.h / 2 - 50)
      move({ x: at.x, y: at.y - Math.max(24, drop / zoom), zoom }, false)
    },
    close() {
      closing.abort()
      sizes.disconnect()
      theme.disconnect()
      clearTimeout(clock.timer)
      cancelAnimationFrame(clock.frame)
    },
  }
}

export type Stage = ReturnType<typeof createStage>
