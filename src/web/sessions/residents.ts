import { useMemo } from 'react'
import { isPresent } from '../../protocol/village.ts'
import { useLive } from '../state/context.ts'
import { projectName } from '../state/project-names.ts'
import { useNow } from '../ui/hooks.ts'
import { useLine } from './line.ts'

/** Ages are shown in whole minutes. */
const TICK_MS = 20_000

export type Residents = ReturnType<typeof useResidents>

/** Who is in the village. One that ended long ago stays for as long as it is in the line. */
export function useResidents() {
  const all = useLive(({ buddies, projects, spaces, hosts, me }) => ({ buddies, projects, spaces, hosts, myId: me.id }))
  const line = useLine()
  const now = useNow(TICK_MS)
  return useMemo(() => {
    const present = all.buddies.filter((buddy) => isPresent(buddy, now) || line.includes(buddy.id))
    const buddies = present.filter(({ hidden }) => !hidden)
    const inhabited = new Set(buddies.map(({ projectId }) => projectId))
    const projects = all.projects.map((project) => ({ ...project, name: projectName(project, all) }))
    return {
      now,
      line,
      myId: all.myId,
      present,
      buddies,
      allProjects: projects,
      /** A project that was put in a space keeps its plot while nobody works there. */
      projects: projects.filter(({ id, spaceId }) => spaceId || inhabited.has(id)),
      spaces: all.spaces.toSorted((a, b) => a.position - b.position),
    }
  }, [all, line, now])
}
