import { SmilePlus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Message } from '../../protocol/model.ts'
import type { Reaction } from '../../protocol/social.ts'
import { useLive, useRights, useWorkspace } from '../state/context.ts'
import { lazily } from '../ui/boundary.tsx'
import { IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { useFormat } from '../ui/format.ts'
import { useAction } from '../ui/hooks.ts'
import { MenuButton } from '../ui/menu.tsx'
import { useProblemToast } from '../ui/toast.tsx'
import { useTooltip } from '../ui/tooltip.tsx'

const EmojiPopup = lazily(async () => (await import('./emoji-popup.tsx')).EmojiPopup)

function useReact({ id }: Message) {
  const { api } = useWorkspace()
  return useAction((emoji: string, remove: boolean) => api.messages.react({ id, emoji, remove }), useProblemToast()).run
}

export function AddReaction({ message, className }: { message: Message; className?: string }) {
  const { t } = useTranslation()
  const react = useReact(message)
  return (
    <MenuButton
      trigger={<IconButton label={t('reaction.add')} icon={SmilePlus} aria-haspopup="dialog" className={className} />}
      popup={(opening) => <EmojiPopup {...opening} onPick={(emoji) => react(emoji, false)} />}
    />
  )
}

function Chip({ message, reaction: { emoji, personIds } }: { message: Message; reaction: Reaction }) {
  const { t } = useTranslation()
  const format = useFormat()
  const [react, may] = [useReact(message), useRights(message.channelId)]
  const mine = useLive(({ me }) => personIds.includes(me.id))
  const names = useLive(({ people }) => personIds.map((id) => people.find((person) => person.id === id)?.name ?? ''))
  const label = t('reaction.by', { emoji, names: format.list(names) })
  const tooltip = useTooltip(label)
  return (
    <>
      <button
        type="button"
        aria-pressed={mine}
        aria-disabled={!may.post || undefined}
        className="relative flex items-center rounded-full pointer-coarse:h-11"
        onClick={() => may.post && react(emoji, mine)}
        {...tooltip.handlers}
      >
        <span className="sr-only">{label}</span>
        <span
          aria-hidden
          className={cx(
            'flex h-6.5 items-center gap-1 rounded-full border px-2 font-medium text-xs tabular-nums transition pointer-coarse:h-8 pointer-coarse:px-2.5',
            mine ? 'border-accent/50 bg-accent-wash text-accent' : 'bg-sunken text-soft hover:border-line-strong',
          )}
        >
          <span className="font-emoji text-sm">{emoji}</span>
          {personIds.length}
        </span>
      </button>
      {tooltip.popup}
    </>
  )
}

export function Reactions({ message }: { message: Message }) {
  const may = useRights(message.channelId)
  return (
    <div className="mt-1 flex flex-wrap items-center gap-1 pointer-coarse:mt-0 pointer-coarse:gap-y-0">
      {message.reactions.map((reaction) => (
        <Chip key={reaction.emoji} message={message} reaction={reaction} />
      ))}
      {may.post && <AddReaction message={message} className="rounded-full! [&_.lucide]:size-3.5" />}
    </div>
  )
}
