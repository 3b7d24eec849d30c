import { oneLine } from '../../protocol/text.ts'
import { drawActor, drawSmoke } from './art/actor.ts'
import { chimneyOf } from './art/cottage.ts'
import { CREAM, penOn } from './art/pen.ts'
import { createTags, type Tag } from './art/tag.ts'
import { createBackdrop } from './backdrop.ts'
import { type Camera, toScreen } from './camera.ts'
import { around, clamp, overlaps, type Point, type Rect, type Size } from './geometry.ts'
import { placeLabels } from './labels.ts'
import type { VillageText } from './props.ts'
import type { Scene } from './scene.ts'
import { createSprites } from './sprites.ts'
import { type Actor, actionOf } from './troupe.ts'

export interface Shot {
  scene: Scene
  actors: Map<string, Actor>
  camera: Camera
  /** The zoom to paint for. While the camera moves it lags behind, and the pictures are stretched. */
  sharpZoom: number
  time: number
  selectedId: string | null
  hoveredId: string | null
  /** Where signs and the speech bubble are. */
  taken: Rect[]
  text: VillageText
}

/** From far away buddies are drawn larger than life, so that they can still be told apart. */
export const buddyZoom = (zoom: number) => zoom * clamp(0.5 / zoom, 1, 1.5)

const RANKS = { wait: 0, error: 1, hammer: 2, type: 2, unknown: 3, rest: 4, home: 5, indoors: 5 }

function tagOf({ buddy, turn, pose }: Actor, { scene, selectedId, text }: Shot): Tag {
  const doing = oneLine(buddy.task || buddy.state.tools.at(-1)?.summary || '', 60) || text.status(buddy.state.status)
  // In the line a buddy is away from its plot, so its label says where it is from.
  const task = [turn && scene.projects.get(buddy.projectId)?.name, doing].filter(Boolean).join(' · ')
  const tone = buddy.id === selectedId ? 'selected' : pose === 'wait' || pose === 'error' ? pose : 'plain'
  return { name: buddy.name, provider: buddy.provider, task, turn, tone }
}

/** Draws frames for one size of view, pixel ratio, theme and font. */
export function createPainter(canvas: HTMLCanvasElement, view: Size, dusk: boolean, backdrop = createBackdrop()) {
  const ratio = devicePixelRatio
  const pen = penOn(canvas, Math.round(view.w * ratio), Math.round(view.h * ratio), false)
  const tags = createTags(pen.context, getComputedStyle(canvas).fontFamily)
  const stampTag = createSprites(ratio)
  const measured = new WeakMap<Actor, { tag: Tag; key: string; forms: Size[] }>()
  let sprites = { zoom: 0, stamp: stampTag }
  let prepared: Scene | undefined

  function labelOf(actor: Actor, shot: Shot) {
    const known = measured.get(actor)
    if (known) return known
    const tag = tagOf(actor, shot)
    const label = { tag, key: JSON.stringify(tag), forms: tags.formsOf(tag) }
    measured.set(actor, label)
    return label
  }

  /** Gives what can be pointed at, the frontmost first, and whether the scenery is complete. */
  function paint(shot: Shot) {
    const { scene, camera, sharpZoom, selectedId, hoveredId } = shot
    if (prepared !== scene || sprites.zoom !== sharpZoom) backdrop.prepare(scene, dusk, sharpZoom * ratio)
    if (sprites.zoom !== sharpZoom) sprites = { zoom: sharpZoom, stamp: createSprites(buddyZoom(sharpZoom) * ratio) }
    prepared = scene
    const [scale, size] = [camera.zoom * ratio, buddyZoom(camera.zoom)]
    const centre = toScreen(camera, view, { x: 0, y: 0 })
    const origin = { x: Math.round(centre.x * ratio), y: Math.round(centre.y * ratio) }
    const toDevice = ({ x, y }: Point) => ({ x: origin.x + x * scale, y: origin.y + y * scale })
    const whole = backdrop.draw(pen, origin, scale, dusk)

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
        const down = actor.atBench && !actor.walker.speed ? 17 : 5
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

    const rank = ({ actor, id }: (typeof shown)[number]) =>
      actor.turn ? actor.turn - 1e6 : id === selectedId ? -1 : RANKS[actor.pose] + (actor.walker.speed ? 9 : 0)
    const named = shown.filter((each) => camera.zoom > 0.36 || rank(each) < 2).sort((a, b) => rank(a) - rank(b))
    const wishes = named.map((each) => {
      const bare = each.actor.walker.speed > 0 || (camera.zoom < 0.55 && rank(each) >= 0)
      return { body: each.body, forms: labelOf(each.actor, shot).forms.slice(0, bare ? 1 : 9), urgent: rank(each) < 0 }
    })
    const standing = shown
      .filter(({ actor }) => !actor.walker.speed)
      .map(({ body }) => around(body, -3 * size, -6 * size))
    const places = placeLabels(wishes, view, shot.taken, standing)
    const labels = named.flatMap(({ actor, id }, i) => {
      const place = places[i]
      if (!place) return []
      const { tag, key } = labelOf(actor, shot)
      const frame = { x: 0, y: 0, w: place.w, h: place.h + 2 }
      stampTag(pen, place.x * ratio, place.y * ratio, key + place.form, frame, (on) => tags.draw(on, tag, place, dusk))
      return [{ id, body: place as Rect }]
    })
    return { whole, targets: [...labels, ...shown.reverse()] }
  }

  return { paint, backdrop }
}
