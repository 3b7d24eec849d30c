import { useEffect, useState } from 'react'
import type { Message, Run } from '../../protocol/model.ts'
import type { Task } from '../../protocol/task.ts'
import { RunCard } from '../runs/run-card.tsx'
import { RunRemarks } from '../runs/run-outcome.tsx'
import { useWorkspace } from '../state/context.ts'
import { applyWork } from '../state/state.ts'
import { RunPart } from '../tasks/run-part.tsx'
import { useFollowing } from '../ui/query.ts'
import { MessageBody, useAuthor } from './message-parts.tsx'

/** Changes whenever a channel may have a new or changed message. */
export function useChannelNews(channelId: string | undefined): number {
  const { mirror } = useWorkspace()
  const [version, setVersion] = useState(0)
  useEffect(
    () =>
      mirror.listen((frame) => {
        const hasNews =
          frame.type === 'snapshot' ||
          frame.changes.some((change) => change.type === 'message' && change.message.channelId === channelId)
        if (hasNews) setVersion((count) => count + 1)
      }),
    [mirror, channelId],
  )
  return version
}

/** A task's messages, read again whenever its channel has news. The task and its runs go into the live state. */
export function useConversation(id: string, channelId: string | undefined) {
  const { api, mirror } = useWorkspace()
  const version = useChannelNews(channelId)
  const read = async () => {
    const { messages } = await mirror.fetch(
      () => api.tasks.conversation({ id }),
      (state, { runs, task }) => applyWork(state, { runs, tasks: [task] }),
    )
    return messages
  }
  const { value: messages, problem } = useFollowing(read, [id], version)
  return { messages, problem }
}

function Entry({ message, task, runs }: { message: Message; task: Task; runs: Run[] }) {
  const source = runs.find(({ id }) => id === message.runId)
  const { name, avatar, byline } = useAuthor(message, source)
  return (
    <article aria-label={name} className="flex gap-3">
      <div className="flex w-9 shrink-0 justify-center pt-0.5">{avatar}</div>
      <div className="min-w-0 flex-1">
        {byline}
        <MessageBody message={message} />
        {source?.replyId === message.id && (
          <>
            <RunPart run={source} task={task} />
            <RunRemarks run={source} linked />
          </>
        )}
        {runs.map((run) => run.mentionId === message.id && <RunCard key={run.id} run={run} />)}
      </div>
    </article>
  )
}

/** What was said in all the task's threads, as one conversation. */
export function TaskConversation({ messages, ...rest }: { task: Task; runs: Run[]; messages: Message[] }) {
  return messages.map((message) => <Entry key={message.id} message={message} {...rest} />)
}
