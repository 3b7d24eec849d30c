import { useTranslation } from 'react-i18next'
import { limits } from '../../protocol/limits.ts'
import { useWorkspace } from '../state/context.ts'
import type { Outgoing } from '../state/state.ts'
import { Button } from '../ui/button.tsx'
import { ProblemNote } from '../ui/problem.tsx'

export function OutgoingState({ outgoing }: { outgoing: Outgoing }) {
  const { t } = useTranslation()
  const { outbox, drafts, draftFiles } = useWorkspace()
  const { key, text, problem } = outgoing
  // Out of the flow, so that the row keeps its height when the hub confirms it.
  if (!problem)
    return (
      <p className="absolute right-3 bottom-1.5 animate-late rounded bg-surface px-2 text-faint text-xs">
        {t('message.sending')}
      </p>
    )
  const long = problem.code === 'invalidInput' && text.length > limits.messageLength
  return (
    <div className="mt-1.5 max-w-160">
      <ProblemNote
        problem={long ? { code: problem.code, detail: t('invalid.long', { most: limits.messageLength }) } : problem}
      >
        <Button size="sm" onClick={() => outbox.resend(key)}>
          {t('retry')}
        </Button>
        <Button
          size="sm"
          onClick={() => {
            drafts.append(outgoing, text)
            draftFiles.restore(outgoing, outgoing.attachments)
            outbox.remove(key)
          }}
        >
          {t('message.edit')}
        </Button>
      </ProblemNote>
    </div>
  )
}
