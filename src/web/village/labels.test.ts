import fc from 'fast-check'
import { expect, test } from 'vitest'
import { overlaps } from './geometry.ts'
import { placeLabels } from './labels.ts'

const view = { w: 600, h: 400 }
const forms = [
  { w: 60, h: 19 },
  { w: 90, h: 32 },
  { w: 160, h: 32 },
]
const wishAt = (x, y, urgent = false) => ({ body: { x, y, w: 40, h: 40 }, forms, urgent })
const place = (wishes, taken = []) =>
  placeLabels(
    wishes,
    view,
    taken,
    wishes.map(({ body }) => body),
  )

test('labels stay in view, and cover neither each other nor a sign', () => {
  const wish = fc.tuple(fc.integer({ min: -50, max: 650 }), fc.integer({ min: -50, max: 450 }), fc.boolean())
  const property = fc.property(fc.array(wish, { maxLength: 80, size: 'max' }), (list) => {
    const sign = { x: 200, y: 150, w: 120, h: 30 }
    const wishes = list.map((each) => wishAt(...each))
    const labels = place(wishes, [sign])
    const all = [sign, ...labels.filter(Boolean)]
    expect(all.filter((a) => all.some((b) => a !== b && overlaps(a, b)))).toEqual([])
    expect(all.every(({ x, y, w, h }) => x >= 0 && y >= 0 && x + w <= view.w && y + h <= view.h)).toBe(true)
    const calm = labels.filter((label, i) => label && !wishes[i].urgent)
    expect(calm.filter((label) => wishes.some(({ body }) => overlaps(label, body)))).toEqual([])
  })
  fc.assert(property, { seed: 5 })
})

test('a label with room is shown in full, and a crowd loses its tasks before its names', () => {
  expect(place([wishAt(300, 200)])).toMatchObject([{ form: 2, x: 240, y: 242 }])
  const row = place([0, 1, 2, 3, 4, 5, 6, 7, 8].map((i) => wishAt(20 + i * 64, 0)))
  expect(row.map((label) => label?.form)).toEqual(Array(9).fill(0))
})

test('one that needs help keeps its label in any crowd', () => {
  const crowd = Array.from({ length: 150 }, (_, i) => wishAt((i % 15) * 40, Math.floor(i / 15) * 40, i === 82))
  expect(place(crowd).flatMap((label, i) => (label ? [i] : []))).toEqual([82])
})
