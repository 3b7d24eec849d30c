import { oneLine } from '../../protocol/text.ts'
import type { Actor } from './art/actor.ts'
import type { Pen } from './art/pen.ts'
import { createSprites } from './art/sprites.ts'
import { createTags, groundOf, type Tag } from './art/tag.ts'
import { around, clamp, type Rect, type Size } from './geometry.ts'
import { placeLabels } from './labels.ts'
import type { VillageText } from './props.ts'
import type { Scene } from './scene.ts'

/** A buddy, or its label, in the view. */
export interface Target {
  actor: Actor
  body: Rect
}

export interface Context {
  scene: Scene
  selectedId: string | null
  /** Where signs and the speech bubble are. */
  taken: Rect[]
  text: VillageText
}

/** Below these zooms labels are small, and then only for those that need a person. */
export const FAR = 0.6
const DISTANT = 0.33
const RANKS = { wait: 0, error: 1, hammer: 2, type: 2, unknown: 3, rest: 4, home: 5, indoors: 5 }

function tagOf({ buddy, turn, pose }: Actor, { scene, selectedId, text }: Context): Tag {
  const doing = oneLine(buddy.task || buddy.state.tools.at(-1)?.summary || '', 60) || text.status(buddy.state.status)
  // In the line a buddy is away from its plot, so its label says where it is from.
  const task = [turn && scene.projects.get(buddy.projectId)?.name, doing].filter(Boolean).join(' · ')
  const tone = buddy.id === selectedId ? 'selected' : pose === 'wait' || pose === 'error' ? pose : 'plain'
  return { name: buddy.name, provider: buddy.provider, task, turn, tone }
}

/** Returns a function that labels the buddies in view, and gives the labels that found room. */
export function createCaptions(pen: Pen, view: Size, dusk: boolean, ratio: number) {
  const tags = createTags(pen.context, getComputedStyle(pen.context.canvas).fontFamily)
  const stamp = createSprites(ratio)
  const measure = (tag: Tag) => ({ tag, key: JSON.stringify(tag), forms: tags.formsOf(tag) })
  const measured = new WeakMap<Actor, ReturnType<typeof measure>>()

  return (shown: Target[], zoom: number, context: Context): Target[] => {
    const wishes = shown
      .flatMap(({ actor, body }) => {
        const { turn, buddy, pose, walker } = actor
        const rank = turn ? turn - 1e6 : buddy.id === context.selectedId ? -1 : RANKS[pose] + (walker.speed ? 9 : 0)
        // From afar, a number on everyone would hide the line itself.
        if (zoom < DISTANT && (rank > RANKS.error || turn > 9)) return []
        const label = measured.get(actor) ?? measure(tagOf(actor, context))
        measured.set(actor, label)
        const forms = label.forms[zoom < FAR || walker.speed ? 'far' : 'near']

        return [{ ...label, actor, body, rank, forms, urgent: rank < 0 }]
      })
      .sort((a, b) => a.rank - b.rank)
    const standing = shown.filter(({ actor }) => !actor.walker.speed).map(({ body }) => around(body, -body.w / 9))
    const places = placeLabels(wishes, view, context.taken, standing)

    return wishes.flatMap(({ actor, body, tag, key, forms }, i) => {
      const place = places[i]
      const form = place && forms[place.form]
      if (!form) return []
      const { x, y, w, h } = place
      stamp(pen, x * ratio, y * ratio, `${key} ${w} ${h}`, { x: 0, y: 0, w, h: h + 2 }, (on) =>
        tags.draw(on, tag, form, dusk),
      )
      // A point on the label's edge says whose it is.
      if (form.kind !== 'turn') {
        const [above, ground] = [y < body.y, groundOf(tag, dusk)]
        const point = (on: Pen) => on.fill(above ? 'M-3.5-2.5h7L0 1z' : 'M-3.5 2.5h7L0-1z', ground, 1)
        const at = clamp(body.x + body.w / 2, x + 10, x + w - 10)
        stamp(
          pen,
          at * ratio,
          (above ? y + h + 2 : y - 2) * ratio,
          `${above} ${ground}`,
          around({ x: 0, y: 0 }, 5),
          point,
        )
      }
      return [{ actor, body: place }]
    })
  }
}
