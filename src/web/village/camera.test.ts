import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fit, glide, toScreen, toWorld, zoomAt } from './camera.ts'
import { contains, distance } from './geometry.ts'

const check = (...args) => fc.assert(fc.property(...args), { seed: 5 })
const between = (min, max) => fc.integer({ min, max })
const views = fc.record({ w: between(300, 3000), h: between(400, 2000) })
const lands = fc.record({ x: between(-5000, 0), y: between(-5000, 0), w: between(400, 9000), h: between(400, 9000) })

test('a fit shows all the land, and leaves room for the speech bubble', () => {
  check(lands, views, between(0, 250), between(0, 300), (land, view, pixels, down) => {
    const camera = fit(land, view, { y: land.y + down, pixels })
    const corners = [land, { x: land.x + land.w, y: land.y + land.h }]
    expect(corners.every((corner) => contains({ x: 0, y: 0, ...view }, toScreen(camera, view, corner)))).toBe(true)
    expect(toScreen(camera, view, { x: 0, y: land.y + down }).y).toBeGreaterThanOrEqual(pixels)
  })
})

test('zooming keeps the point under the pointer, also at its limits', () => {
  check(
    lands,
    views,
    fc.record({ x: between(0, 300), y: between(0, 400) }),
    between(-8, 8),
    (land, view, at, power) => {
      const from = fit(land, view)
      const to = zoomAt(from, view, at, 2 ** power, from)
      expect(distance(toWorld(from, view, at), toWorld(to, view, at))).toBeLessThan(1e-6)
      expect(to.zoom <= 3 && to.zoom > from.zoom / 2).toBe(true)
    },
  )
})

test('a glide ends exactly at its goal', () => {
  check(lands, lands, views, (from, to, view) => {
    const goal = fit(to, view)
    let camera = fit(from, view)
    for (let frame = 0; frame < 90; frame++) camera = glide(camera, goal, 1 / 60)
    expect(camera).toBe(goal)
  })
})
