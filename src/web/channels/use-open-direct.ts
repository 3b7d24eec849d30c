import { useLocation } from 'wouter'
import { channelPath } from '../addresses.ts'
import { useWorkspace } from '../state/context.ts'

/** Goes to the direct conversation with somebody, which is begun if need be. */
export function useOpenDirect() {
  const { api, mirror } = useWorkspace()
  const [, navigate] = useLocation()
  return async (person: string, beforeLeaving?: () => void) => {
    const direct = await api.directs.open({ person })
    await mirror.until(({ channels }) => channels.some(({ id }) => id === direct.id))
    beforeLeaving?.()
    navigate(channelPath(direct.name))
  }
}
