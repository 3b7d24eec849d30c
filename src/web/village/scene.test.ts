import fc from 'fast-check'
import { expect, test } from 'vitest'
import { initialSession } from '../../protocol/session-state.ts'
import { along, around, contains, distance, overlaps } from './geometry.ts'
import { adjoins } from './lots.ts'
import { planScene } from './scene.ts'
import { actionOf, direct, step } from './troupe.ts'

const check = (...args) => fc.assert(fc.property(...args), { seed: 5, numRuns: 60 })
const spaces = [0, 1, 2].map((seq) => ({ id: `s${seq}`, seq }))
const statuses = ['working', 'needs-help', 'resting', 'done', 'error', 'unknown']

/** From a list of `[seq, buddy statuses]`. */
function castOf(list, more = {}) {
  const projects = list.map(([seq]) => ({ id: `p${seq}`, seq, spaceId: spaces[seq % 4]?.id ?? null }))
  const buddies = list.flatMap(([seq, own]) =>
    own.map((status, i) => ({
      id: `${seq}.${i}`,
      seq: seq * 100 + i,
      projectId: `p${seq}`,
      state: { ...initialSession(i), status },
    })),
  )
  const queue = buddies.filter(({ state }) => state.status === 'needs-help').map(({ id }) => id)
  return { projects, buddies, queue: queue.reverse(), spaces, spaceId: null, selectedId: null, ...more }
}

const villages = fc.uniqueArray(
  fc.tuple(fc.nat(24), fc.array(fc.constantFrom(...statuses), { maxLength: 30, size: 'max' })),
  { selector: ([seq]) => seq, minLength: 1, maxLength: 16, size: 'max' },
)
const histories = fc.array(villages, { minLength: 1, maxLength: 4 })
const fresh = (list, more = {}) => planScene(castOf(list, more), false, { lots: [] })
const replay = (history, tall) => history.reduce((before, list) => planScene(castOf(list), tall, before), { lots: [] })
const corners = ({ layout }) => Object.fromEntries(layout.plots.map(({ lot, x, y }) => [lot.projectId, { x, y }]))
const pairs = (items) => items.flatMap((a, i) => items.slice(0, i).map((b) => [a, b]))
const working = (count) => Array(count).fill('working')

test('every project has a plot, clear of the others, the square and the pond', () => {
  check(histories, fc.boolean(), (history, tall) => {
    const { plots, square, pond } = replay(history, tall).layout
    expect(plots).toHaveLength(history.at(-1).length)
    expect(pairs([...plots, square, around(pond, 112, 62)]).filter(([a, b]) => overlaps(a, b))).toEqual([])
  })
})

test('a road leads from the square to each gate, and no road crosses a plot', () => {
  check(histories, fc.boolean(), (history, tall) => {
    const { plots, square, roads } = replay(history, tall).layout
    expect(plots.every(({ road, gate }) => contains(square, road[0]) && distance(road.at(-1), gate) < 60)).toBe(true)
    const inner = plots.map((plot) => around(plot, -3))
    expect(roads.flatMap((road) => along(road, 25)).filter((at) => inner.some((plot) => contains(plot, at)))).toEqual(
      [],
    )
  })
})

test('a reload gives the same village, and so does any order of the lists', () => {
  check(histories, fc.boolean(), (history, tall) => {
    const scene = replay(history, tall)
    const lots = JSON.parse(JSON.stringify(scene.lots))
    expect(corners(planScene(castOf(history.at(-1)), tall, { lots }))).toEqual(corners(scene))
    expect(corners(fresh(history[0].toReversed()))).toEqual(corners(fresh(history[0])))
  })
})

test('no plot moves when a project goes, or when a small one comes', () => {
  check(villages, fc.nat(), (list, which) => {
    const before = fresh([...list, [30, []]])
    const rest = list.toSpliced(which % list.length, 1)
    const fewer = planScene(castOf([...rest, [30, []]]), false, before)
    const more = planScene(castOf([...list, [30, []], [31, ['working']]]), false, before)
    // A square that changes size moves everything around it.
    fc.pre([fewer, more].every(({ layout }) => layout.square.w === before.layout.square.w))
    expect(corners(before)).toMatchObject(corners(fewer))
    expect(corners(more)).toMatchObject(corners(before))
  })
})

test('at least half of the land is always in use', () => {
  check(histories, (history) => {
    expect(replay(history, false).lots.length).toBeLessThanOrEqual(history.at(-1).length * 2)
  })
})

test('the projects of a space are neighbours', () => {
  const { lots } = fresh([0, 1, 4, 5, 8, 9].map((seq) => [seq, []]))
  expect(lots.filter((lot) => !lots.some((other) => other.spaceId === lot.spaceId && adjoins(lot, other)))).toEqual([])
})

test('a plot grows in its lot, and its buddies keep their seats', () => {
  const small = fresh([
    [1, working(2)],
    [2, []],
  ])
  const large = planScene(
    castOf([
      [1, ['done', ...working(20)]],
      [2, []],
    ]),
    false,
    small,
  )
  const [from, to] = [small, large].map((scene) => scene.parts.get('1.1'))
  expect(to.plot.w * to.plot.h).toBeGreaterThan(from.plot.w * from.plot.h * 3)
  expect(to).toMatchObject({ seat: from.seat, plot: { lot: { ...from.plot.lot, size: 20 } } })
})

test('the line is the queue, and everyone in sight has a place of their own', () => {
  check(histories, (history) => {
    const { line, parts, layout } = replay(history, false)
    expect(line.map(({ buddy }) => buddy.id)).toEqual(castOf(history.at(-1)).queue)
    const seen = [...parts.values()].filter(({ pose }) => pose !== 'indoors')
    expect(seen.every(({ turn, plot, trail }) => contains(turn ? layout.square : plot, trail.at(-1)))).toBe(true)
    expect(pairs(seen.map(({ trail }) => trail.at(-1))).filter(([a, b]) => distance(a, b) < 30)).toEqual([])
  })
})

test('each state has its own pose, a failure stands in line under its cloud, and a hidden buddy keeps its number', () => {
  const { parts } = fresh([[1, [...statuses, 'done', 'error']]], { queue: ['1.7', 'hidden', '1.1'] })
  expect([...parts.values()].map(({ pose, turn }) => `${pose} ${turn}`)).toEqual([
    'hammer 0',
    'wait 3',
    'rest 0',
    'indoors 0',
    'error 0',
    'unknown 0',
    'home 0',
    'error 1',
  ])
})

test('a space shows only its plots, but the whole line', () => {
  const { parts, layout } = fresh(
    [
      [0, ['working']],
      [1, ['working', 'needs-help']],
    ],
    { spaceId: 's0' },
  )
  expect(layout.plots.map(({ lot }) => lot.projectId)).toEqual(['p0'])
  expect([...parts.keys()]).toEqual(['0.0', '1.1'])
})

test('a buddy keeps to the paths and arrives, however often its state changes on the way', () => {
  const changes = fc.array(fc.tuple(fc.constantFrom(...statuses), fc.nat(40)), { minLength: 1 })
  check(changes, (list) => {
    const village = (status) =>
      castOf([
        [0, []],
        [4, []],
        [8, [status]],
      ])
    let scene = planScene(village('working'), false, { lots: [] })
    let actors = direct(new Map(), scene, false)
    const { plot } = scene.parts.get('8.0')
    const road = along([...plot.road, plot.gate], 5)
    for (const [status, frames] of [...list, [list.at(-1)[0], 52]]) {
      scene = planScene(village(status), false, scene)
      actors = direct(actors, scene, true)
      const { walker } = actors.get('8.0')
      for (let i = 0; i < frames; i++) {
        const { at, speed } = walker
        step(actors, 0.1)
        expect(distance(at, walker.at)).toBeLessThanOrEqual(speed * 0.1 + 1e-6)
        const onRoad = road.some((point) => distance(point, walker.at) < 5)
        expect(onRoad || contains(plot, walker.at) || contains(scene.layout.square, walker.at)).toBe(true)
      }
    }
    const actor = actors.get('8.0')
    expect([actor.walker.at, actionOf(actor)]).toEqual([actor.trail.at(-1), actor.pose])
  })
})
