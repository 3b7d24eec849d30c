import type { Env } from '../../../environment/child-env.ts'
import { watchPath } from '../../../os/watch.ts'
import { coalesced } from '../../../timing/coalesced.ts'
import { emptyDigest } from '../../transcripts/digest.ts'
import { type Follower, followTranscript } from '../../transcripts/follow.ts'
import { type Origin, readOrigin } from '../../transcripts/records.ts'
import type { Holder } from './holder.ts'
import type { Lock } from './locks.ts'
import { records } from './records.ts'
import { dayDirsOf, findRollout, rolloutsIn } from './rollouts.ts'

/** A live thread and its rollout, which is made only at its first turn. */
export function openThread(env: Env, lock: Lock, holder: Holder, onChange: () => void) {
  const id = lock.threadId
  let transcript: Follower | undefined
  let origin: Origin | undefined
  let searched = false
  let closed = false

  const catchUp = coalesced(async () => {
    if (!transcript) {
      const path = searched ? (await rolloutsIn(dayDirsOf(env, id))).get(id) : await findRollout(env, id)
      searched = true
      if (!path || closed) return
      stopWaiting()
      const onGrowth = () => (origin ? onChange() : void catchUp())
      transcript = followTranscript({ records, path, cwd: holder.cwd, since: lock.createdAt }, onGrowth)
    }
    await transcript.catchUp()
    if (origin) return
    origin = await readOrigin(records, transcript.path)
    if (origin?.inTerminal && holder.mayBePrompt) holder.role = 'terminal'
    if (origin && !closed) onChange()
  })

  const waits = dayDirsOf(env, id).map((dir) => watchPath(dir, (name) => (!name || name.includes(id)) && catchUp()))

  function stopWaiting() {
    for (const stop of waits) stop()
  }

  return {
    id,
    lock,
    holder,
    catchUp,
    origin: () => origin,
    digest: () => transcript?.digest() ?? emptyDigest(),
    close() {
      closed = true
      stopWaiting()
      transcript?.close()
    },
  }
}

export type Thread = ReturnType<typeof openThread>
