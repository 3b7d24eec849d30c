import type { Buddy, Project } from '../../protocol/village.ts'
import { type Layout, layOut, type Plot } from './layout.ts'
import { assignLots, type Lot } from './lots.ts'
import type { Trail } from './plot.ts'
import type { VillageProps } from './props.ts'
import { lineSpots } from './square.ts'

export type Pose = 'hammer' | 'type' | 'rest' | 'wait' | 'error' | 'unknown' | 'home' | 'indoors'

export interface Part {
  buddy: Buddy
  pose: Pose
  /** From the square to its place. */
  trail: Trail
  plot: Plot | undefined
  /** Its own bench and garden seat, which it keeps while it is away. -1 when it has none. */
  seat: number
  atBench: boolean
  /** Its place in the line from 1, or 0. */
  turn: number
}

export interface Scene {
  lots: Lot[]
  layout: Layout
  projects: Map<string, Project>
  parts: Map<string, Part>
  line: Part[]
}

export type Cast = Pick<VillageProps, 'buddies' | 'projects' | 'spaces' | 'queue' | 'spaceId' | 'selectedId'>

/** The one plot of a village that has no project yet. */
const VACANT = { projectId: 'vacant', spaceId: null, buddies: 0 }

export const craftAt = (seed: number, seat: number) => ((seed + seat) % 2 ? 'hammer' : 'type')

const bySeq = (a: { seq: number }, b: { seq: number }) => a.seq - b.seq
const isDone = (buddy: Buddy) => buddy.state.status === 'done'

function seatsFor(residents: Buddy[], plot: Plot, before: Map<string, Part> | undefined) {
  const seats = plot.seats.map((_, seat) => residents.find(({ id }) => before?.get(id)?.seat === seat))
  for (const buddy of residents) if (!seats.includes(buddy)) seats[seats.indexOf(undefined)] = buddy
  return seats
}

function placeAtHome(buddy: Buddy, plot: Plot, seat: number, seed: number) {
  const { status, lastKnown } = buddy.state
  const atBench = status !== 'resting' && lastKnown !== 'resting'
  const poses = { working: craftAt(seed, seat), resting: 'rest', 'needs-help': 'wait', done: 'home' } as const
  const pose: Pose = status === 'error' || status === 'unknown' ? status : poses[status]
  return { pose, atBench, trail: (atBench ? plot.benches : plot.seats)[seat] ?? plot.doorstep }
}

/** Decides where everything belongs. What `before` had placed stays in its place. */
export function planScene(cast: Cast, tall: boolean, before: Pick<Scene, 'lots'> & Partial<Scene>): Scene {
  const spaceSeq = ({ spaceId }: Project) => cast.spaces.find(({ id }) => id === spaceId)?.seq ?? -1
  const shown = cast.projects
    .filter((project) => !cast.spaceId || project.spaceId === cast.spaceId)
    .sort((a, b) => spaceSeq(a) - spaceSeq(b) || bySeq(a, b))
  const buddies = cast.buddies.toSorted(bySeq)
  const of = (projectId: string | null) => buddies.filter((buddy) => buddy.projectId === projectId)
  const claims = shown.map(({ id, spaceId }) => ({
    projectId: id,
    spaceId,
    buddies: of(id).filter((buddy) => !isDone(buddy)).length,
  }))
  const lots = claims.length > 0 ? assignLots(before.lots, claims, tall) : before.lots
  const queue = [...new Set(cast.queue)]
  const waiting = queue.flatMap((id) => buddies.find((buddy) => buddy.id === id) ?? [])
  const layout = layOut(claims.length > 0 ? lots : assignLots([], [VACANT], tall), waiting.length, tall)
  const projects = new Map(cast.projects.map((project) => [project.id, project]))

  const parts = new Map<string, Part>()
  for (const plot of layout.plots) {
    const own = of(plot.lot.projectId)
    const seed = projects.get(plot.lot.projectId ?? '')?.seq ?? 0
    const seats = seatsFor(
      own.filter((buddy) => !isDone(buddy)),
      plot,
      before.parts,
    )
    const done = own.filter(isDone).sort((a, b) => b.state.since - a.state.since)
    const onStep = done.find(({ id }) => id === cast.selectedId) ?? done[0]
    for (const buddy of own) {
      const seat = seats.indexOf(buddy)
      const place =
        seat < 0 && buddy !== onStep
          ? { pose: 'indoors' as const, atBench: false, trail: plot.indoors }
          : placeAtHome(buddy, plot, seat, seed)
      const atBench = place.atBench && seat >= 0
      parts.set(buddy.id, { ...place, buddy, plot, seat, atBench, turn: 0, trail: [...plot.road, ...place.trail] })
    }
  }

  const spots = lineSpots(layout.square, waiting.length)
  const line = waiting.map((buddy, i): Part => {
    const { plot, seat = -1 } = parts.get(buddy.id) ?? {}
    const pose = buddy.state.status === 'error' ? 'error' : 'wait'
    return { buddy, plot, seat, pose, atBench: false, turn: queue.indexOf(buddy.id) + 1, trail: spots.slice(i, i + 1) }
  })
  for (const part of line) parts.set(part.buddy.id, part)
  return { lots, layout, projects, parts, line }
}
