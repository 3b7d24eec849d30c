import { type Actor, drawActor, drawSmoke } from './art/actor.ts'
import { chimneyOf } from './art/cottage.ts'
import { CREAM, penOn } from './art/pen.ts'
import { createSprites } from './art/sprites.ts'
import { createBackdrop } from './backdrop.ts'
import { type Camera, toScreen } from './camera.ts'
import { type Context, createCaptions, FAR } from './captions.ts'
import { around, clamp, overlaps, type Point, type Size } from './geometry.ts'
import type { Scene } from './scene.ts'
import { actionOf } from './troupe.ts'

interface Shot extends Context {
  actors: Map<string, Actor>
  camera: Camera
  /** The zoom to paint for. While the camera moves it lags behind, and the pictures are stretched. */
  sharpZoom: number
  time: number
  hoveredId: string | null
}

/** From far away buddies are drawn larger than life, so that they can still be told apart. */
const buddyZoom = (zoom: number) => zoom * clamp((0.95 / zoom) ** 0.32, 1, 1.45)

/** It outlives the page, so that the next visit opens on the sharp picture. */
const backdrop = createBackdrop()

/** Draws frames for one size of view, pixel ratio, theme and font. */
export function createPainter(canvas: HTMLCanvasElement, view: Size, dusk: boolean) {
  const ratio = devicePixelRatio
  const pen = penOn(canvas, Math.round(view.w * ratio), Math.round(view.h * ratio), false)
  const caption = createCaptions(pen, view, dusk, ratio)
  let sprites = { zoom: 0, stamp: createSprites(ratio) }
  let prepared: Scene | undefined

  /** Gives what can be pointed at, the frontmost first, and whether the scenery is sharp. */
  return function paint(shot: Shot) {
    const { scene, camera, sharpZoom, selectedId, hoveredId } = shot
    if (prepared !== scene || sprites.zoom !== sharpZoom) backdrop.prepare(scene, dusk, sharpZoom * ratio)
    if (sprites.zoom !== sharpZoom) sprites = { zoom: sharpZoom, stamp: createSprites(buddyZoom(sharpZoom) * ratio) }
    prepared = scene
    const [scale, size] = [camera.zoom * ratio, buddyZoom(camera.zoom)]
    const centre = toScreen(camera, view, { x: 0, y: 0 })
    const origin = { x: Math.round(centre.x * ratio), y: Math.round(centre.y * ratio) }
    const toDevice = ({ x, y }: Point) => ({ x: origin.x + x * scale, y: origin.y + y * scale })
    const sharp = backdrop.draw(pen, origin, scale)

    const lighting = {
      stamp: sprites.stamp,
      scale: size * ratio,
      stretch: size / buddyZoom(sharpZoom),
      dusk,
      time: shot.time,
    }
    const all = [...shot.actors.values()]
    for (const plot of new Set(all.map(({ buddy, plot }) => buddy.state.status === 'working' && plot))) {
      if (!plot) continue
      const { x, y } = chimneyOf(plot.flipped)
      drawSmoke(pen, toDevice({ x: plot.door.x + x, y: plot.door.y + y }), { ...lighting, scale })
    }

    const inView = around({ x: 0, y: 0, ...view }, 60 * size)
    const shown = all
      .flatMap((actor) => {
        const [action, { x, y }] = [actionOf(actor), toScreen(camera, view, actor.walker.at)]
        const up = action === 'error' || action === 'unknown' ? 86 : 56
        const down = actor.atBench && !actor.walker.speed && camera.zoom >= FAR ? 17 : 4
        const body = { x: x - 26 * size, y: y - up * size, w: 52 * size, h: (up + down) * size }
        return action && overlaps(body, inView) ? [{ actor, action, body, id: actor.buddy.id }] : []
      })
      .sort((a, b) => a.actor.walker.at.y - b.actor.walker.at.y)
    for (const { actor, action, id } of shown) {
      const at = toDevice(actor.walker.at)
      const ring = () => {
        pen.oval(0, 0, 46, 20, '#fffaf070')
        pen.line('M-46 0a46 20 0 1 0 0-.1', id === selectedId ? '#22694b' : CREAM, 2.5)
      }
      if (id === selectedId || id === hoveredId)
        pen.at(at.x, at.y + (actor.atBench ? 6 * scale : 0), ring, lighting.scale)
      drawActor(pen, actor, action, at, scene.projects.get(actor.buddy.projectId)?.seq ?? 0, lighting)
    }

    return { sharp, targets: [...caption(shown, camera.zoom, shot), ...shown.reverse()] }
  }
}
