import { Copy, Ellipsis, Link2, MessageSquareText, Pencil, ScrollText, Stethoscope, Trash2 } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Channel, Message } from '../../protocol/model.ts'
import { oneLine } from '../../protocol/text.ts'
import { channelPath, messagePath, runPath } from '../addresses.ts'
import { useLive, useRights, useWorkspace } from '../state/context.ts'
import type { Place } from '../state/state.ts'
import { lazily } from '../ui/boundary.tsx'
import { IconButton } from '../ui/button.tsx'
import { useFormat } from '../ui/format.ts'
import { Menu, type MenuItem } from '../ui/menu.tsx'
import { useOverlay } from '../ui/overlay.tsx'
import { useCopy } from '../ui/toast.tsx'
import { useConfirm } from '../ui/use-confirm.tsx'
import { AddReaction } from './reactions.tsx'

const DoctorSheet = lazily(async () => (await import('./doctor-sheet.tsx')).DoctorSheet)

/** Shows on hover, or after a tap. The menu has every action but reacting, with its name. */
export function MessageToolbar({ message, channel, place }: { message: Message; channel: Channel; place: Place }) {
  const { t } = useTranslation()
  const { api, drafts } = useWorkspace()
  const [, navigate] = useLocation()
  const [show, confirm, copy] = [useOverlay(), useConfirm(), useCopy()]
  const format = useFormat()
  const may = useRights(channel.id)
  const mine = useLive(({ me }) => me.id === message.authorId)
  const { id, text, runId } = message

  const askToDelete = () =>
    confirm({
      title: t('message.deleteTitle'),
      text: t('message.deleteText'),
      submit: t('message.delete'),
      danger: true,
      subject: (
        <p className="wrap-anywhere rounded-lg border bg-sunken px-3 py-2">
          {oneLine(text || format.list(message.attachments.map(({ name }) => name)), 200)}
        </p>
      ),
      act: () => api.messages.delete({ id }),
    })
  const reply = !place.threadId &&
    may.post && {
      icon: MessageSquareText,
      label: t('message.reply'),
      onPick: () => navigate(channelPath(channel.name, id)),
    }
  const edit = mine &&
    may.post && { icon: Pencil, label: t('message.change'), onPick: () => drafts.edit(place, message) }
  const link = { icon: Link2, label: t('message.copyLink'), onPick: () => copy(location.origin + messagePath(id)) }
  const run = runId !== null && { icon: ScrollText, label: t('run.open'), onPick: () => navigate(runPath(runId)) }
  const items: (MenuItem | false)[] = [
    reply,
    edit,
    link,
    text !== '' && { icon: Copy, label: t('message.copy'), onPick: () => copy(text) },
    run,
    message.kind === 'person' &&
      !channel.direct && {
        icon: Stethoscope,
        label: t('doctor.title'),
        onPick: () => show((close) => <DoctorSheet message={message} onClose={close} />),
      },
    may.post && (mine || may.manage) && { icon: Trash2, label: t('message.delete'), danger: true, onPick: askToDelete },
  ]

  return (
    <div className="pointer-events-none absolute -top-3 right-4 z-10 flex rounded-lg border bg-raised p-0.5 opacity-0 shadow-card group-focus-visible:opacity-100 has-focus-visible:opacity-100 has-aria-expanded:opacity-100 pointer-coarse:group-focus-within:pointer-events-auto pointer-coarse:group-focus-within:opacity-100 group-hover:pointer-events-auto group-hover:opacity-100">
      {may.post && <AddReaction message={message} />}
      {[reply, edit, run, link].map(
        (item) =>
          item && (
            <IconButton
              key={item.label}
              label={item.label}
              icon={item.icon}
              className={item === reply ? undefined : 'pointer-coarse:hidden'}
              onClick={item.onPick}
            />
          ),
      )}
      <Menu
        align="end"
        trigger={<IconButton label={t('message.more')} icon={Ellipsis} />}
        items={items.filter((item) => item !== false)}
      />
    </div>
  )
}
