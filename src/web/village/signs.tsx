import { House, Laptop, Plus } from 'lucide-react'
import { roofOf } from './art/cottage.ts'
import { spaceColour } from './art/grounds.ts'
import type { Plot } from './layout.ts'
import { adjoins } from './lots.ts'
import { pinAt } from './pins.ts'
import type { VillageProps } from './props.ts'
import type { Scene } from './scene.ts'

const pinned = 'pointer-events-none invisible absolute top-0 left-0 origin-top-left select-none whitespace-nowrap'
const board = `${pinned} flex h-7 items-center gap-1.5 rounded-lg border-[#00000040] border-b-[3px] bg-[#7f5335] px-2.5 font-semibold text-[#fff6e0] text-sm shadow-[2px_3px_0_#24503a2e]`

/** In the middle of the longer stretch of front fence. */
const signSpot = ({ x, y, w, h, gate, flipped }: Plot) => ({
  x: (gate.x + (flipped ? x - 14 : x + w + 14)) / 2,
  y: y + h - 6,
})

type Props = Pick<VillageProps, 'spaces' | 'text' | 'ownerId' | 'hostName' | 'onNewSession' | 'renderWork'> & {
  scene: Scene
}

/** The names of projects, neighbourhoods and the desk. Where two would overlap, the later one gives way. */
export function Signs({ scene, spaces, text, ownerId, hostName, onNewSession, renderWork }: Props) {
  const { plots, square } = scene.layout
  const parts = [...scene.parts.values()]
  const fromTop = plots.toSorted((a, b) => a.lot.row - b.lot.row || a.lot.col - b.lot.col)
  return (
    <>
      {plots.map((plot) => {
        const project = scene.projects.get(plot.lot.projectId ?? '')
        const space = spaces.find(({ id }) => id === plot.lot.spaceId)
        const home = parts.filter((part) => part.plot === plot && part.seat < 0).length
        const machine = project && hostName(project.hostId)
        return (
          <div
            key={plot.lot.projectId}
            {...pinAt(signSpot(plot))}
            className={board}
            style={{ backgroundColor: space && spaceColour(space.seq) }}
          >
            {project && (
              <span
                className="size-2 rotate-45 rounded-xs ring-1 ring-[#fff6e0]"
                style={{ background: roofOf(project.seq) }}
              />
            )}
            <span className="max-w-40 truncate">{project?.name ?? text.vacant}</span>
            {machine && (
              <span className="flex items-center gap-1 font-medium text-xs">
                <Laptop className="size-3!" />
                <span className="max-w-24 truncate">{machine}</span>
              </span>
            )}
            {home > 0 && (
              <span
                role="img"
                aria-label={text.atHome(home)}
                className="flex items-center gap-0.5 font-medium  text-xs"
              >
                <House className="size-3!" />
                {home}
              </span>
            )}
            {project && renderWork?.(project.id)}
            {project?.ownerId === ownerId && (
              <button
                type="button"
                aria-label={text.newSession(project.name)}
                title={text.newSession(project.name)}
                onClick={() => onNewSession(project.id)}
                className="pointer-events-auto relative -mr-1.5 grid size-4.5 place-items-center rounded-[5px] bg-[#fff6e026] after:absolute after:-inset-2 hover:bg-[#fff6e0] hover:text-[#5e3d27]"
              >
                <Plus className="size-3.5!" />
              </button>
            )}
          </div>
        )
      })}
      {fromTop.map(({ lot, garden, flipped }, i) => {
        const space = spaces.find(({ id }) => id === lot.spaceId)
        const named = fromTop.slice(0, i).some((other) => other.lot.spaceId === lot.spaceId && adjoins(other.lot, lot))
        if (!space || named) return null
        return (
          <div
            key={lot.projectId}
            {...pinAt({ x: garden.x + garden.w * (flipped ? 0.7 : 0.3), y: garden.y - 46 }, true)}
            className={`${pinned} max-w-52 truncate px-5 py-1 font-bold text-[#fff] text-xs uppercase tracking-widest [clip-path:polygon(0_0,100%_0,calc(100%-8px)_50%,100%_100%,0_100%,8px_50%)]`}
            style={{ background: spaceColour(space.seq) }}
          >
            {space.name}
          </div>
        )
      })}
      <div {...pinAt({ x: square.desk.x, y: square.desk.y - 103 }, true)} className={board}>
        {text.desk}
      </div>
    </>
  )
}
