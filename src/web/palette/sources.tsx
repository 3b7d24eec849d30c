import {
  Archive,
  ArchiveRestore,
  AtSign,
  Bot,
  CalendarClock,
  ConciergeBell,
  Download,
  Keyboard,
  Plus,
  Search,
  Settings2,
  SquareKanban,
  SquareTerminal,
  Trees,
  UserPlus,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import { agentPath, channelPath, searchPath, sessionPath } from '../addresses.ts'
import { useArchiving } from '../channels/use-archiving.ts'
import { useChannelSheets } from '../channels/use-channel-sheets.tsx'
import { useMuting } from '../channels/use-muting.ts'
import { useOpenDirect } from '../channels/use-open-direct.ts'
import { useInstall } from '../install/offer.ts'
import { ChannelIcon } from '../layout/channel-icon.tsx'
import { useOpenChannel, useSortedChannels } from '../layout/channel-order.ts'
import { chords } from '../layout/chords.ts'
import { workspacePages } from '../layout/workspace-pages.ts'
import { useResidents } from '../sessions/residents.ts'
import { useNewSession } from '../sessions/use-new-session.tsx'
import { heardUnread } from '../state/attention.ts'
import { useLive, useOthers, useRights } from '../state/context.ts'
import { AgentAvatar, PersonAvatar } from '../ui/avatar.tsx'
import { useAction } from '../ui/hooks.ts'
import { fit } from '../ui/match.ts'
import { useOverlay } from '../ui/overlay.tsx'
import { useProblemToast } from '../ui/toast.tsx'
import { BuddyPortrait } from '../village/portrait.tsx'
import { HelpSheet } from './help-sheet.tsx'
import { usePreferences } from './preferences.tsx'

export interface Command {
  /** Unique within its group. */
  id: string
  label: string
  icon: ReactNode
  hint?: string
  /** Other words that find it. */
  alias?: string
  chord?: string
  run(): void
}

export interface Group {
  title: string
  commands: Command[]
}

function useChannels(): Group {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const unread = useLive((state) => new Set(heardUnread(state).map(({ channelId }) => channelId)))
  const commands = useSortedChannels()
    .filter(({ direct }) => !direct)
    .toSorted((a, b) => Number(unread.has(b.id)) - Number(unread.has(a.id)))
    .map((channel) => ({
      id: channel.id,
      label: channel.name,
      icon: <ChannelIcon channel={channel} />,
      hint: channel.archived ? t('sidebar.archived') : unread.has(channel.id) ? t('palette.unread') : channel.topic,
      run: () => navigate(channelPath(channel.name)),
    }))
  return { title: t('sidebar.channels'), commands }
}

function useDirects(): Group {
  const { t } = useTranslation()
  const open = useAction(useOpenDirect(), useProblemToast())
  const commands = useOthers().map(({ id, name }) => ({
    id,
    label: name,
    icon: <PersonAvatar name={name} size="xs" />,
    run: () => open.run(id),
  }))
  return { title: t('direct.title'), commands }
}

function useAgentPages(): Group {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const seats = useLive(({ agents }) => agents)
  const commands = [...new Map(seats.map((agent) => [agent.id, agent])).values()].map(({ id, handle, provider }) => ({
    id,
    label: `@${handle}`,
    icon: <AgentAvatar provider={provider} size="xs" />,
    hint: t(`provider.${provider}`),
    run: () => navigate(agentPath(handle)),
  }))
  return { title: t('composer.suggestions'), commands }
}

function useSessions(): Group {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  // A run is reached through its agent.
  const commands = useResidents()
    .buddies.filter(({ run }) => !run)
    .map((buddy) => ({
      id: buddy.id,
      label: buddy.name,
      icon: <BuddyPortrait buddy={buddy} size={18} />,
      hint: buddy.task,
      alias: buddy.task,
      run: () => navigate(sessionPath(buddy.id)),
    }))
  return { title: t('village.list'), commands }
}

function usePages(): Group {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const pages = [
    { id: '/board', label: t('board.title'), icon: <SquareKanban />, chord: chords.board[0] },
    { id: '/village', label: t('village.title'), icon: <Trees /> },
    { id: '/desk', label: t('desk.title'), icon: <ConciergeBell /> },
    { id: '/mentions', label: t('mentions.title'), icon: <AtSign /> },
    { id: '/search', label: t('search.title'), icon: <Search />, chord: chords.search[0] },
    { id: '/schedules', label: t('schedule.title'), icon: <CalendarClock /> },
    ...workspacePages.map(({ href, title, icon: Icon }) => ({ id: href, label: t(title), icon: <Icon /> })),
  ]
  return { title: t('palette.pages'), commands: pages.map((page) => ({ ...page, run: () => navigate(page.id) })) }
}

function useActions(): Group {
  const { t } = useTranslation()
  const [show, sheets, archive] = [useOverlay(), useChannelSheets(), useArchiving()]
  const [newSession, install] = [useNewSession(), useInstall()]
  const open = useOpenChannel()
  const channel = open?.direct ? undefined : open
  const may = useRights(channel?.id)
  const muting = useMuting({ channelId: channel?.id ?? '', threadId: null })
  const action = (label: string, icon: ReactNode, run: () => void, more?: Partial<Command>) => ({
    id: label,
    label,
    icon,
    run,
    ...more,
  })
  const here = { hint: `#${channel?.name}` }
  const commands = [
    action(t('channel.new'), <Plus />, sheets.create),
    action(t('session.new'), <SquareTerminal />, () => newSession()),
    channel && may.post && action(t('channel.addAgent'), <Bot />, () => sheets.agent(channel), here),
    channel && may.post && action(t('members.addTitle'), <UserPlus />, () => sheets.members(channel), here),
    channel &&
      (may.post || may.manage) &&
      action(t('channel.settings'), <Settings2 />, () => sheets.settings(channel), here),
    channel &&
      may.manage &&
      action(
        t(channel.archived ? 'channel.unarchive.label' : 'channel.archive.label'),
        channel.archived ? <ArchiveRestore /> : <Archive />,
        () => archive(channel),
        here,
      ),
    channel && action(muting.label, <muting.icon />, muting.toggle, here),
    action(t('shortcuts.title'), <Keyboard />, () => show((close) => <HelpSheet onClose={close} />), {
      chord: chords.help[0],
    }),
    install && action(t('install.action'), <Download />, install),
  ]
  return { title: t('palette.actions'), commands: commands.flatMap((command) => command || []) }
}

/** A group shows no more than this, so that every group is within reach. */
const MOST = 8

/** What the palette offers for a text, best first. A new source is a hook that returns a group, listed here. */
export function useCommands(typed: string): Group[] {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const text = typed.trim()
  const groups = [
    useChannels(),
    useDirects(),
    useAgentPages(),
    useSessions(),
    usePages(),
    useActions(),
    ...usePreferences(),
  ]
    .map(({ title, commands }) => {
      const ranked = commands
        .map((command) => ({
          ...command,
          rank: text ? Math.max(fit(command.label, text), Math.min(2, fit(command.alias ?? '', text))) : 1,
        }))
        .filter(({ rank }) => rank > 0)
        .sort((a, b) => b.rank - a.rank)
      return { title, commands: ranked.slice(0, MOST), rank: ranked[0]?.rank ?? 0 }
    })
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank)
  if (!text) return groups
  const search = {
    id: 'search',
    label: t('palette.search', { text }),
    icon: <Search />,
    run: () => navigate(searchPath({ q: text })),
  }
  return [...groups, { title: t('search.placeholder'), commands: [search] }]
}
