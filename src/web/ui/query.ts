import { keepPreviousData, QueryClient, skipToken, useQuery as useCachedQuery } from '@tanstack/react-query'
import { useEffect, useId } from 'react'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import { mayPass, RETRY_MS } from '../state/retry.ts'

interface Outcome<Value> {
  value?: Value
  problem?: Problem
}

const client = new QueryClient({
  defaultOptions: {
    queries: {
      // A result is dropped with its component, so nothing stays cached that the reader may no longer see.
      gcTime: 0,
      // A hub on this machine answers without a network.
      networkMode: 'always',
      refetchOnWindowFocus: false,
      structuralSharing: false,
      refetchInterval: ({ state }) => mayPass((state.data as Outcome<unknown>)?.problem) && RETRY_MS,
    },
  },
})

async function outcomeOf<Value>(
  ask: () => Promise<Value>,
  pauseMs: number,
  signal: AbortSignal,
): Promise<Outcome<Value>> {
  if (pauseMs > 0) await new Promise((resolve) => setTimeout(resolve, pauseMs))
  signal.throwIfAborted()
  return ask().then(
    (value) => ({ value }),
    (error) => ({ problem: toProblem(error) }),
  )
}

/** The outcome of `ask`, or nothing until it has answered. `key` lists what the answer depends on. */
export function useQuery<Value>(ask: (() => Promise<Value>) | null, key: unknown[], delayMs = 0): Outcome<Value> {
  const queryKey = [useId(), ask !== null, ...key]
  const queryFn = ask ? ({ signal }: { signal: AbortSignal }) => outcomeOf(ask, delayMs, signal) : skipToken
  return useCachedQuery({ queryKey, queryFn }, client).data ?? {}
}

/** Asks again whenever `key` or `version` has changed, after `pauseMs`, and keeps the last value meanwhile. */
export function useFollowing<Value>(ask: () => Promise<Value>, key: unknown[], version: unknown, pauseMs = 0) {
  const { data, isFetching, isPlaceholderData, refetch } = useCachedQuery(
    {
      queryKey: [useId(), ...key],
      queryFn: async ({ signal }): Promise<Outcome<Value> & { version: unknown }> => ({
        value: data?.value,
        ...(await outcomeOf(ask, data ? pauseMs : 0, signal)),
        version,
      }),
      placeholderData: keepPreviousData,
    },
    client,
  )
  const behind = !data || isPlaceholderData || data.version !== version
  useEffect(() => {
    if (behind && !isFetching) void refetch({ cancelRefetch: false })
  })
  return { value: data?.value, problem: data?.problem, behind }
}
