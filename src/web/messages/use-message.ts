import { useEffect, useState } from 'react'
import type { LiveFrame } from '../../protocol/live.ts'
import { useWorkspace } from '../state/context.ts'
import { useFollowing } from '../ui/query.ts'

/** A snapshot hides what was missed. */
const mayChange = (frame: LiveFrame, id: string | null) =>
  frame.type === 'snapshot' || frame.changes.some((change) => change.type === 'message' && change.message.id === id)

/** One message outside its feed, read again when it is edited or deleted. */
export function useMessage(id: string | null) {
  const { api, mirror } = useWorkspace()
  const [version, setVersion] = useState(0)
  useEffect(() => mirror.listen((frame) => mayChange(frame, id) && setVersion((count) => count + 1)), [mirror, id])
  return useFollowing(async () => (id ? api.messages.get({ id }) : undefined), [id], version).value
}
