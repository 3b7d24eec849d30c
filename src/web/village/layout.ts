import { chance } from './chance.ts'
import { around, clamp, type Point, type Rect, smooth, union } from './geometry.ts'
import type { Lot } from './lots.ts'
import { type PlotPlan, planPlot, plotSize } from './plot.ts'
import { planSquare, type Square } from './square.ts'

export interface Plot extends PlotPlan {
  lot: Lot
  /** From the square to just before the gate. */
  road: Point[]
}

export interface Layout {
  square: Square
  plots: Plot[]
  /** Every road, those that leave the village included. */
  roads: Point[][]
  pond: Point
  mill: Point
  /** What the camera fits. */
  bounds: Rect
}

/** From a row's fences to its lane, and from there to the next row. */
const VERGE = 54
const BEHIND = 66
/** Roads have a bend at every multiple of this, so those that share a stretch agree on it. */
const STEP = 85
const FAR = 5000

/** The multiples of STEP that lie well between two numbers, in the order of travel. */
function steps(from: number, to: number): number[] {
  const found = []
  for (let at = Math.ceil((Math.min(from, to) + 60) / STEP) * STEP; at < Math.max(from, to) - 60; at += STEP)
    found.push(at)
  return from < to ? found : found.reverse()
}

const sway = (at: number, phase: number) => 17 * Math.sin(at / 70 + phase * 2.1)

export function layOut(lots: Lot[], waiting: number, tall: boolean): Layout {
  const square = planSquare(
    waiting,
    lots.reduce((sum, lot) => sum + lot.size, 0),
  )
  const [rx, ry] = [square.w / 2, square.h / 2]
  const inner = tall ? 50 : rx + 32
  const avenue = tall ? 0 : rx - 34

  function laneOf({ side, row }: Lot) {
    const depth = (at: number) =>
      VERGE +
      BEHIND +
      Math.max(...lots.filter((lot) => lot.side === side && lot.row === at).map((lot) => plotSize(lot.size).h))
    let y = tall ? ry + 24 : 0
    for (let at = 0; at <= row; at++) y += depth(at)
    for (let at = -1; at > row; at--) y -= depth(at)
    return y
  }

  function roadTo(gate: Point, { side, row }: Lot, laneY: number) {
    const lane = steps(side * avenue, gate.x).map((x) => ({ x, y: laneY + sway(x, row) }))
    const end = [...lane, { x: gate.x, y: laneY + sway(gate.x, row) }, gate]
    if (Math.abs(laneY) < ry + 40) return smooth([{ x: side * rx * 0.8, y: clamp(laneY, -ry / 2, ry / 2) }, ...end])
    const start = { x: side * avenue * 0.72, y: Math.sign(laneY) * ry * 0.7 }
    const up = steps(start.y, laneY).map((y) => ({ x: side * avenue + sway(y, tall ? 0 : side), y }))
    return smooth([start, ...up, { x: side * avenue, y: laneY + 6 }, ...end], 3)
  }

  const plots = lots
    .filter((lot) => lot.projectId)
    .map((lot) => {
      const { side, row, col, size } = lot
      const { w, h } = plotSize(size)
      const out = lots
        .filter((other) => other.side === side && other.row === row && other.col < col)
        .reduce((sum, other) => sum + plotSize(other.size).w + 70, inner + (tall ? 0 : chance(side, row) * 26))
      const laneY = laneOf(lot)
      const corner = { x: side > 0 ? out : -out - w, y: laneY - VERGE - h - chance(side, row, col) * 12 }
      const plan = planPlot(corner, size, chance(row, col, side + 4) < 0.5)
      return { ...plan, lot, road: roadTo(plan.gate, lot, laneY).slice(0, -1) }
    })

  const pond = tall ? { x: rx + 140, y: 40 } : { x: 0, y: ry + 128 }
  const mill = tall ? { x: -rx - 105, y: 50 } : { x: 30, y: -ry - 176 }
  const sights = tall ? [] : [around(pond, 130, 84), around({ x: mill.x, y: mill.y - 85 }, 80, 80)]
  const bounds = union([around(square, 10, 24), ...sights, ...plots.map((plot) => around(plot, 8, 50))])

  const highways = (tall ? [] : [-1, 1]).map((side) => {
    const edge = side > 0 ? bounds.x + bounds.w : -bounds.x
    const wander = (x: number) => clamp((Math.abs(x) - edge) / 4, 0, 130) * Math.sin((x - side * edge) / 260)
    const bends = steps(side * avenue, side * (edge + FAR)).map((x) => ({ x, y: sway(x, -1) + wander(x) }))
    return smooth([{ x: side * rx * 0.8, y: 0 }, ...bends])
  })
  const north = tall
    ? [0, ...steps(0, -FAR)].map((y) => ({ x: 60 + 5 * sway(y / 2, 0), y }))
    : [{ x: 50, y: 20 - ry }, { x: 70, y: -ry - 50 }, { x: 10, y: mill.y + 60 }, mill]

  const roads = [...highways, smooth(north, 3), ...plots.map((plot) => [...plot.road, plot.gate])]
  return { square, plots, roads, pond, mill, bounds }
}
