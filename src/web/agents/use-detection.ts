import { useEffect } from 'react'
import type { ProviderId } from '../../protocol/provider.ts'
import { useLive, useMyHosts, useWorkspace } from '../state/context.ts'

/**
 * Detects the CLIs if nobody has yet. While one that an agent uses is not ready, detects again whenever the window
 * regains focus.
 */
export function useDetection() {
  const { api } = useWorkspace()
  const hosts = useMyHosts().filter(({ connected }) => connected)
  const agents = useLive((state) => state.agents)
  const needs = (hostId: string, id: ProviderId) =>
    agents.some((agent) => agent.hostId === hostId && agent.provider === id && !agent.command)
  const unknown = hosts.find(({ providers }) => providers === null)?.id
  const unready = hosts.find((host) =>
    host.providers?.some(({ id, state }) => state !== 'ready' && needs(host.id, id)),
  )?.id
  useEffect(() => {
    // A failed look leaves what was known, and a run would still report its own cause.
    const detect = (host: string) => void api.hosts.detect({ host }).catch(() => {})
    if (unknown) detect(unknown)
    if (!unready) return
    const again = () => detect(unready)
    addEventListener('focus', again)
    return () => removeEventListener('focus', again)
  }, [api, unknown, unready])
}
