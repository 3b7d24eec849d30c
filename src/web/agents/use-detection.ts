import { useEffect } from 'react'
import { useLive, useMyHost, useWorkspace } from '../state/context.ts'

/** Looks for the CLIs if nobody has yet, and again on a return from the terminal while one that an agent uses is not ready. */
export function useDetection() {
  const { api } = useWorkspace()
  const providers = useMyHost()?.providers
  const unknown = providers === null
  const unready = useLive(({ agents }) =>
    providers?.some(
      ({ id, state }) => state !== 'ready' && agents.some(({ provider, command }) => provider === id && !command),
    ),
  )
  useEffect(() => {
    // A failed look leaves what was known, and a run would still report its own cause.
    const detect = () => void api.hosts.detect().catch(() => {})
    if (unknown) detect()
    if (!unready) return
    addEventListener('focus', detect)
    return () => removeEventListener('focus', detect)
  }, [api, unknown, unready])
}
