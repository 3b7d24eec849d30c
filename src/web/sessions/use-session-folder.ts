import { useFolder } from '../folders/folder-field.tsx'
import { useWorkspace } from '../state/context.ts'
import { useQuery } from '../ui/query.ts'

/** The picker of a session's folder. It starts at `proposed`, unless that is gone. */
export function useSessionFolder(proposed: string | null, host: string | undefined) {
  const { api } = useWorkspace()
  const { problem } = useQuery(proposed ? () => api.hosts.listFolders({ path: proposed, host }) : null, [
    proposed,
    host,
  ])
  return useFolder(problem?.code === 'folderMissing' ? null : proposed, { any: true, host })
}
