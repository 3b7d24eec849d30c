import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toScreen } from './camera.ts'
import { contains, overlaps } from './geometry.ts'
import { layOut } from './layout.ts'
import { assignLots } from './lots.ts'
import { fitAround, placePins, tallestBubble } from './pins.ts'
import { lineSpots } from './square.ts'

const views = fc.constantFrom({ w: 720, h: 730 }, { w: 1100, h: 900 }, { w: 600, h: 240 }, { w: 375, h: 560 })
const sizes = fc.array(fc.integer({ min: 1, max: 8 }), { minLength: 1, maxLength: 12 })

test('in a fitted village the bubble is whole in the view and covers no plot, on any screen', () => {
  const check = (view, sizes, height) => {
    const tall = view.w < view.h * 0.7
    const claims = sizes.map((buddies, i) => ({ projectId: `p${i}`, spaceId: null, buddies }))
    const layout = layOut(assignLots([], claims, tall), 1, tall)
    const element = { dataset: { bubble: '' }, style: { setProperty() {} } }
    const pin = { element, ...lineSpots(layout.square, 1)[0], w: 340, h: Math.min(height, tallestBubble(view)) }
    const camera = fitAround(pin, view, layout)
    const [, bubble] = placePins([pin], camera, view, layout)
    const corners = [bubble, { x: bubble.x + bubble.w, y: bubble.y + bubble.h }]
    expect(corners.every((corner) => contains({ x: 0, y: 0, ...view }, corner))).toBe(true)
    const inner = { ...bubble, x: bubble.x + 9, w: bubble.w - 18 }
    const onScreen = (plot) => ({ ...toScreen(camera, view, plot), w: plot.w * camera.zoom, h: plot.h * camera.zoom })
    expect(layout.plots.map(onScreen).filter((plot) => overlaps(plot, inner))).toEqual([])
  }
  fc.assert(fc.property(views, sizes, fc.integer({ min: 36, max: 500 }), check), { seed: 3 })
})
