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
  plain: ['#fffdf6 #25221c #5f584a', '#24222e #f4efe4 #c4bfc4'],
  wait: ['#ffe9b0 #382300 #684505', '#ffdf94 #382300 #5c3c02'],
  error: ['#ffe3dc #8f2618 #84392d', '#552a2c #ffd6ce #f2b9b0'],
  selected: ['#22694b #ffffff #d9f0e2', '#2e7d5a #ffffff #e6f7ec'],
}

const TASK_WIDTHS = [74, 92, 116, 150, 190]
const PAD = 7

/** Measures and draws labels in CSS pixels. */
export function createTags(measurer: CanvasRenderingContext2D, family: string) {
  const fonts = { name: `600 11.5px ${family}`, task: `450 10.5px ${family}`, turn: `700 9.5px ${family}` }
  function widthOf(text: string, font: string) {
    measurer.font = font
    return Math.ceil(measurer.measureText(text).width)
  }
  function shorten(text: string, font: string, room: number) {
    let line = text
    for (let most = Math.min(characters(text).length, room / 3); most > 2 && widthOf(line, font) > room; most--)
      line = oneLine(text, Math.floor(most))
    return line
  }
  const heading = ({ name, turn }: Tag) => {
    const text = shorten(name, fonts.name, 110)
    const badge = turn ? Math.max(14, widthOf(`${turn}`, fonts.turn) + 6) : 13
    return { text, badge, w: badge + 3 + widthOf(text, fonts.name) }
  }

  return {
    /** The name alone, and then with more and more of the task. */
    formsOf(tag: Tag): Size[] {
      const bare = heading(tag).w + 2 * PAD - 2
      const full = Math.min(Math.max(bare, widthOf(tag.task, fonts.task) + 2 * PAD), Math.max(...TASK_WIDTHS))
      const widths = [...TASK_WIDTHS.filter((w) => w > bare && w < full), full]
      return [{ w: bare, h: 19 }, ...widths.map((w) => ({ w, h: 32 }))]
    },

    draw(pen: Pen, tag: Tag, { w, h }: Size, dusk: boolean) {
      const [ground = '', ink = '', soft = ''] = TONES[tag.tone][dusk ? 1 : 0]?.split(' ') ?? []
      function write(text: string, x: number, y: number, font: string, colour: string, textAlign: CanvasTextAlign) {
        Object.assign(pen.context, { font, fillStyle: colour, textAlign }).fillText(text, x, y)
      }
      const { text, badge, w: used } = heading(tag)
      const left = Math.round((w - used) / 2) - 1
      pen.box(0, 1.5, w, h, 9, '#1f30202e')
      pen.box(0, 0, w, h, 9, ground)
      if (tag.turn) {
        pen.box(left, 2.5, badge, 14, 7, AMBER)
        write(`${tag.turn}`, left + badge / 2, 13, fonts.turn, '#382300', 'center')
      } else pen.at(left + 6.5, 9.8, () => providerMark(pen, tag.provider), 0.85)
      write(text, left + badge + 3, 13.5, fonts.name, ink, 'left')
      if (h > 19) write(shorten(tag.task, fonts.task, w - 2 * PAD + 2), w / 2, 26.5, fonts.task, soft, 'center')
    },
  }
}
