import type { ProviderId } from '../../../protocol/provider.ts'
import { characters, oneLine } from '../../../protocol/text.ts'
import type { Size } from '../geometry.ts'
import { providerMark } from './creature.ts'
import { AMBER, type Pen } from './pen.ts'

/** What a buddy's label says. */
export interface Tag {
  name: string
  task: string
  provider: ProviderId
  /** Its place in the line, or 0. */
  turn: number
  tone: 'plain' | 'wait' | 'error' | 'selected'
}

/** Ground, name and task, by day and at dusk. */
const TONES = {
  plain: [
    ['#fffdf6', '#25221c', '#5f584a'],
    ['#24222e', '#f4efe4', '#c4bfc4'],
  ],
  wait: [
    ['#ffe9b0', '#382300', '#684505'],
    ['#ffdf94', '#382300', '#5c3c02'],
  ],
  error: [
    ['#ffe3dc', '#8f2618', '#84392d'],
    ['#552a2c', '#ffd6ce', '#f2b9b0'],
  ],
  selected: [
    ['#22694b', '#ffffff', '#d9f0e2'],
    ['#2e7d5a', '#ffffff', '#e6f7ec'],
  ],
} as const

/** `turn` is only the number in line, `small` a name for a distant view, and `task` has a second line. */
interface Form extends Size {
  kind: 'turn' | 'small' | 'name' | 'task'
}

const TASK_WIDTHS = [74, 92, 116, 140, 168]
const PAD = 7

export const groundOf = (tag: Tag, dusk: boolean) => TONES[tag.tone][dusk ? 1 : 0][0]

/** Measures and draws labels in CSS pixels. */
export function createTags(measurer: CanvasRenderingContext2D, family: string) {
  const fonts = { name: `600 11.5px ${family}`, task: `450 10.5px ${family}`, small: `600 9.5px ${family}` }
  function widthOf(text: string, font: string) {
    measurer.font = font
    return Math.ceil(measurer.measureText(text).width)
  }
  function shorten(text: string, font: string, room: number) {
    let line = text
    for (let most = Math.min(characters(text).length, room / 3); most > 2 && widthOf(line, font) > room; most--)
      line = oneLine(text, Math.floor(most))
    return line.replace(/ ·…$/, '')
  }
  function heading({ name, turn }: Tag, small: boolean) {
    const font = small ? fonts.small : fonts.name
    const text = shorten(name, font, small ? 70 : 110)
    const badge = turn ? Math.max(14, widthOf(`${turn}`, fonts.small) + 6) : small ? 0 : 13
    const indent = badge && badge + 3
    return { text, font, badge, indent, w: indent + widthOf(text, font) }
  }

  return {
    /** From the barest to the fullest, for a close and for a distant view. */
    formsOf(tag: Tag): Record<'near' | 'far', Form[]> {
      const { w, badge } = heading(tag, false)
      const bare = w + 2 * PAD - 2
      const full = Math.min(Math.max(bare, widthOf(tag.task, fonts.task) + 2 * PAD), Math.max(...TASK_WIDTHS))
      const tasks = [...TASK_WIDTHS.filter((each) => each > bare && each < full), full]
      const turn: Form[] = tag.turn ? [{ kind: 'turn', w: badge, h: 14 }] : []
      return {
        near: [
          ...turn,
          { kind: 'name', w: bare, h: 19 },
          ...tasks.map((each): Form => ({ kind: 'task', w: each, h: 32 })),
        ],
        far: [...turn, { kind: 'small', w: heading(tag, true).w + (tag.turn ? 5 : 9), h: 14 }],
      }
    },

    draw(pen: Pen, tag: Tag, { kind, w, h }: Form, dusk: boolean) {
      const [ground, ink, soft] = TONES[tag.tone][dusk ? 1 : 0]
      function write(text: string, x: number, y: number, font: string, colour: string, textAlign: CanvasTextAlign) {
        Object.assign(pen.context, { font, fillStyle: colour, textAlign }).fillText(text, x, y)
      }
      const small = kind === 'small' || kind === 'turn'
      const { text, font, badge, indent, w: used } = heading(tag, small)
      const left = small ? (tag.turn ? 0 : 4.5) : Math.round((w - used) / 2) - 1
      const top = small ? 0 : 2.5
      pen.box(0, 1.5, w, h, 9, '#1f30202e')
      pen.box(0, 0, w, h, 9, ground)
      if (tag.turn) {
        pen.box(left, top, badge, 14, 7, AMBER)
        write(`${tag.turn}`, left + badge / 2, top + 10.5, fonts.small, '#382300', 'center')
      } else if (!small) pen.at(left + 6.5, 9.8, () => providerMark(pen, tag.provider), 0.85)
      if (kind !== 'turn') write(text, left + indent, small ? 10.5 : 13.5, font, ink, 'left')
      if (kind === 'task')
        write(shorten(tag.task, fonts.task, w - 2 * PAD + 2), w / 2, 26.5, fonts.task, soft, 'center')
    },
  }
}
