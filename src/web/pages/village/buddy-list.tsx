import { Folder } from 'lucide-react'
import { memo, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import type { Buddy, Project, Space } from '../../../protocol/village.ts'
import { sessionPath } from '../../addresses.ts'
import { BuddySummary } from '../../sessions/buddy-summary.tsx'
import type { Residents } from '../../sessions/residents.ts'
import { checkboxLook } from '../../ui/choice.tsx'
import { cx } from '../../ui/cx.ts'
import { NewSpaceButton, ProjectMenu, SpaceMenu } from './menus.tsx'
import { NobodyYet } from './nobody-yet.tsx'
import { rowLook } from './row-look.ts'

/** Beyond this many, a row is only a name until it comes near the view. */
const MOST_DRAWN = 100

interface RowProps {
  buddy: Buddy
  now: number
  turn: number
  open: boolean
  crowded: boolean
}

const Row = memo(({ open, crowded, ...summary }: RowProps) => {
  const [seen, setSeen] = useState(!crowded)
  const watch = (row: HTMLElement | null) =>
    row?.addEventListener(
      'contentvisibilityautostatechange',
      (event) => (event as ContentVisibilityAutoStateChangeEvent).skipped || setSeen(true),
    )
  return (
    <li ref={seen ? undefined : watch} className="[contain-intrinsic-height:auto_50px] [content-visibility:auto]">
      <Link
        href={sessionPath(summary.buddy.id)}
        aria-current={open || undefined}
        className={cx(rowLook, 'min-h-12.5', summary.turn > 0 && 'bg-wait-wash')}
      >
        {seen ? <BuddySummary {...summary} /> : summary.buddy.name}
      </Link>
    </li>
  )
})

interface Props {
  residents: Residents
  spaceId: string | null
  selectedId: string | null
}

/** Everyone in the village, by space and then project. */
export function BuddyList({ residents, spaceId, selectedId }: Props) {
  const { t } = useTranslation()
  const [all, setAll] = useState(false)
  const { spaces, line, now } = residents
  const [buddies, projects] = all ? [residents.present, residents.allProjects] : [residents.buddies, residents.projects]
  const crowded = buddies.length > MOST_DRAWN
  const anyHidden =
    residents.present.length > residents.buddies.length || residents.allProjects.length > residents.projects.length

  const plot = (project: Project) => (
    <section key={project.id} aria-label={project.name} className="mb-1.5">
      <div className="flex items-center min-h-7 gap-1.5 pl-2 text-faint">
        <Folder className="size-3.5" />
        <h3 title={project.path} className="min-w-0 flex-1 truncate font-medium text-soft text-xs">
          {project.name}
        </h3>
        {project.ownerId === residents.myId && <ProjectMenu project={project} spaces={spaces} />}
      </div>
      <ul className="space-y-px">
        {buddies
          .filter(({ projectId }) => projectId === project.id)
          .map((buddy) => (
            <Row
              key={buddy.id}
              {...{ buddy, now, crowded }}
              turn={line.indexOf(buddy.id) + 1}
              open={buddy.id === selectedId}
            />
          ))}
      </ul>
    </section>
  )

  function neighbourhood(space: Space | null) {
    const plots = projects.filter((project) => project.spaceId === (space?.id ?? null)).map(plot)
    if (!space && (spaces.length === 0 || plots.length === 0)) return plots
    const name = space?.name ?? t('space.others')
    return (
      <section key={space?.id ?? ''} aria-label={name} className="-mx-2 mb-1.5 border-b px-2 pb-1 last:border-0">
        <div className="flex min-h-8 items-center pl-2">
          <h2 className="min-w-0 flex-1 truncate font-semibold text-sm">{name}</h2>
          {space && <SpaceMenu space={space} spaces={spaces} />}
        </div>
        {plots.length > 0 ? plots : <p className="px-2 pb-2 text-faint text-xs">{t('space.empty')}</p>}
      </section>
    )
  }

  return (
    <>
      <div className="relative flex min-h-0 flex-1 flex-col overflow-y-auto p-2">
        {[...spaces, null].filter((space) => !spaceId || space?.id === spaceId).map(neighbourhood)}
        {projects.length === 0 && <NobodyYet className="m-auto px-5 py-8" />}
      </div>
      <div className="flex shrink-0 items-center justify-between border-t py-1.5 pr-4 pl-1.5">
        <NewSpaceButton />
        {(anyHidden || all) && (
          <label className="flex cursor-pointer items-center gap-1.5 py-1 font-medium text-faint text-sm hover:text-ink">
            <input type="checkbox" className={cx('size-4', checkboxLook)} checked={all} onChange={() => setAll(!all)} />
            {t('village.showHidden')}
          </label>
        )}
      </div>
    </>
  )
}
