import { useChangeCount, useWorkspace } from '../state/context.ts'
import { useFollowing } from '../ui/query.ts'

/** One message outside its feed, read again when it is edited or deleted. */
export function useMessage(id: string | null) {
  const { api } = useWorkspace()
  const version = useChangeCount((change) => change.type === 'message' && change.message.id === id)
  return useFollowing(async () => (id ? api.messages.get({ id }) : undefined), [id], version).value
}
