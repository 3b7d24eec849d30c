import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { watchPath } from '../../../os/watch.ts'
import { coalesced } from '../../../timing/coalesced.ts'
import { summarize } from '../../display.ts'
import { asText, type Json, parseObject } from '../../json.ts'
import { type Follower, followTranscript } from '../../transcripts/follow.ts'
import { namesIn } from '../../transcripts/records.ts'
import { records } from './records.ts'

export interface Subagent {
  id: string
  description: string
  transcript: Follower
}

/** Empty while it is being written. One that is gone, or from before `since`, counts as finished. */
function readMeta(path: string, since: number): Json {
  try {
    return statSync(path).mtimeMs < since ? { finished: true } : parseObject(readFileSync(path, 'utf8'))
  } catch {
    return { finished: true }
  }
}

/** Follows the sub-agents of a conversation that its process has started and that have not ended. */
export function followSubagents(transcriptPath: string, cwd: string, since: number, onChange: () => void) {
  const dir = join(transcriptPath.replace(/\.jsonl$/, ''), 'subagents')
  const live = new Map<string, Subagent>()
  const changed = new Set([''])
  let closed = false

  async function look(name: string) {
    const id = /^agent-(\w+)\.meta\.json$/.exec(name)?.[1]
    if (!id || closed) return
    const meta = readMeta(join(dir, name), since)
    if (meta.finished || meta.stoppedByUser) {
      live.get(id)?.transcript.close()
      live.delete(id)
    } else if (meta.agentType && !live.has(id)) {
      const transcript = followTranscript({ records, path: join(dir, `agent-${id}.jsonl`), cwd, since }, onChange)
      live.set(id, { id, description: summarize(asText(meta.description) || asText(meta.agentType)), transcript })
      await transcript.catchUp()
    }
  }

  const catchUp = coalesced(async () => {
    const names = [...changed]
    changed.clear()
    for (const name of names.includes('') ? await namesIn(dir) : names) await look(name)
    if (!closed) onChange()
  })

  const unwatch = watchPath(dir, (name) => {
    if (name.endsWith('.jsonl')) return
    changed.add(name)
    void catchUp()
  })

  return {
    catchUp,
    live: () => [...live.values()],
    close() {
      closed = true
      unwatch()
      for (const { transcript } of live.values()) transcript.close()
    },
  }
}
