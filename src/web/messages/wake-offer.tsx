import { useTranslation } from 'react-i18next'
import type { Message } from '../../protocol/model.ts'
import { oneLine } from '../../protocol/text.ts'
import { useAgents, useLive, useRights, useWorkspace } from '../state/context.ts'
import { placeKey } from '../state/state.ts'
import { AgentAvatar } from '../ui/avatar.tsx'
import { Button } from '../ui/button.tsx'
import { useAction, useTouch } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { useMessage } from './use-message.ts'

const QUOTED_CHARACTERS = 200

interface Props {
  notice: Message
  handle: string
  /** The message that it is about is not the one above it. */
  quotes: boolean
}

/** The answer to "Did you mean @claude?", for whoever wrote the message. */
export function WakeOffer({ notice, handle, quotes }: Props) {
  const { t } = useTranslation()
  const { api, drafts } = useWorkspace()
  const { channelId, threadId, replyTo } = notice
  const message = useMessage(replyTo)
  const mine = useLive(({ me }) => me.id === message?.authorId)
  const agent = useAgents(channelId).find((agent) => agent.handle === handle)
  const [may, touch] = [useRights(channelId), useTouch()]
  const wake = useAction(async (id: string) => {
    await api.messages.wake({ id, handle })
    // The button goes with its notice.
    if (!touch) drafts.store.setState({ focus: placeKey({ channelId, threadId }) })
  })
  if (!message) return null
  return (
    <div className="mt-1.5 space-y-2 empty:hidden">
      {quotes && (
        <p className="truncate border-line-strong border-l-2 pl-2.5 text-sm text-soft">
          {oneLine(message.text, QUOTED_CHARACTERS)}
        </p>
      )}
      {mine && may.post && agent && (
        <Button size="sm" className="pl-1.5!" busy={wake.busy} onClick={() => wake.run(message.id)}>
          <AgentAvatar provider={agent.provider} size="xs" />
          {t('mentions.wake', { handle })}
        </Button>
      )}
      {wake.problem && <ProblemNote problem={wake.problem} />}
    </div>
  )
}
