import { createContext, use, useEffect, useEffectEvent, useState } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import type { Change } from '../../protocol/live.ts'
import type { Run } from '../../protocol/model.ts'
import { hasEnded } from '../../protocol/social.ts'
import type { Workspace } from './connection.ts'
import { projectName } from './project-names.ts'
import { hostName, myRequests, type State } from './state.ts'

export const WorkspaceContext = createContext<Workspace | null>(null)

export const useWorkspace = () => use(WorkspaceContext) as Workspace

/** Reads live data. The result is compared shallowly, so `select` may filter a list. */
export const useLive = <Value>(select: (state: State) => Value) =>
  useStore(useWorkspace().mirror.store, useShallow(select))

export const useAgents = (channelId: string) =>
  useLive(({ agents }) => agents.filter((agent) => agent.channelId === channelId))

/** The name of whoever something waits for, or null when that is the reader. */
export const useOtherName = (personId: string | undefined) =>
  useLive(({ me, people }) => (personId === me.id ? null : (people.find(({ id }) => id === personId)?.name ?? '')))

export const useMyRequests = () => useLive(myRequests)

export const useBuddy = (buddyId: string | null) => useLive(({ buddies }) => buddies.find(({ id }) => id === buddyId))

/** Its name is one that no other project has. */
export const useProject = (projectId: string | undefined) =>
  useLive((state) => {
    const project = state.projects.find(({ id }) => id === projectId)
    return project && { ...project, name: projectName(project, state) }
  })

export const useHandles = () => useLive(({ agents }) => agents.map(({ handle }) => handle))

export const useMyHosts = () => useLive(({ hosts, me }) => hosts.filter(({ ownerId }) => ownerId === me.id))

/** The reader's machine with this id, or else their first, while it is connected. */
export const useMyHost = (hostId?: string) =>
  useMyHosts().find(({ id, connected }) => connected && id === (hostId ?? id))

export const useHost = (hostId: string | undefined) => useLive(({ hosts }) => hosts.find(({ id }) => id === hostId))

/** Undefined where there is only one machine, whose name would say nothing. */
export const useHostName = (hostId: string) => useLive((state) => hostName(state, hostId))

export const usePeople = () => useLive(({ people }) => people.filter(({ revoked }) => !revoked))

/** Everyone else who has not been revoked. */
export const useOthers = () => useLive(({ people, me }) => people.filter(({ id, revoked }) => id !== me.id && !revoked))

export const useChannel = (channelId: string | null | undefined) =>
  useLive(({ channels }) => channels.find(({ id }) => id === channelId))

/** What to offer the reader in a channel. The hub makes the real check. */
export const useRights = (channelId: string | undefined) =>
  useLive(({ channels, me }) => {
    const channel = channels.find(({ id }) => id === channelId)
    return {
      post: Boolean(channel?.memberIds.includes(me.id) && !channel.archived && !hasEnded(channel)),
      manage: channel?.direct === null && (channel.ownerId === me.id || me.role !== 'member'),
    }
  })

/** A run's agent, while it is still in the run's channel. */
export const useSeat = ({ agentId, channelId }: Run) =>
  useLive(({ agents }) => agents.find((agent) => agent.id === agentId && agent.channelId === channelId))

/** Changes whenever a message may have been deleted, after which whatever could quote it is to be read again. */
export function useDeletions(): number {
  const { mirror } = useWorkspace()
  // After a snapshot, it is not known which changes were missed.
  const [snapshots, setSnapshots] = useState(0)
  useEffect(() => mirror.listen(({ type }) => type === 'snapshot' && setSnapshots((count) => count + 1)), [mirror])
  return snapshots + useLive(({ deletedIds }) => deletedIds.length)
}

/** Counts up whenever such a change may have happened. */
export function useChangeCount(concerns: (change: Change) => boolean): number {
  const { mirror } = useWorkspace()
  const [count, setCount] = useState(0)
  const isNews = useEffectEvent(concerns)
  useEffect(
    () =>
      mirror.listen(
        (frame) =>
          (frame.type === 'snapshot' || frame.changes.some((change) => isNews(change))) && setCount((n) => n + 1),
      ),
    [mirror],
  )
  return count
}
