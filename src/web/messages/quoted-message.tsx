import type { ReactNode } from 'react'
import type { Message, Run } from '../../protocol/model.ts'
import { MessageBody, useAuthor } from './message-parts.tsx'

/** A message away from its channel. */
export function QuotedMessage({ message, run, children }: { message: Message; run?: Run; children?: ReactNode }) {
  const { name, avatar, byline } = useAuthor(message, run)
  return (
    <article aria-label={name} className="flex gap-3">
      <div className="shrink-0 pt-0.5">{avatar}</div>
      <div className="min-w-0 flex-1">
        {byline}
        <MessageBody message={message} />
        {children}
      </div>
    </article>
  )
}
