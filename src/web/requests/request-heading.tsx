import type { TFunction } from 'i18next'
import { useTranslation } from 'react-i18next'
import type { DeskRequest } from '../../protocol/model.ts'
import type { Edge, Subject } from '../../protocol/session-events.ts'
import { useFormat } from '../ui/format.ts'
import { visible } from '../ui/visible.ts'

export type Ask = Exclude<DeskRequest, { kind: 'failure' | 'plan' | 'confirmation' }>

function questionOf({ subject, edge }: Ask & { kind: 'permission' }, t: TFunction): string {
  if (subject.type === 'host' || edge?.type === 'host') return t('edge.host.title')
  if (edge?.type === 'folder') return t(`edge.${edge.access}.title`)
  if (edge) return t(subject.type === 'command' ? 'edge.command.title' : 'edge.file.title')
  return subject.type === 'tool' ? t('request.tool', { name: visible(subject.name) }) : t(`request.${subject.type}`)
}

function edgeHint(edge: Edge, subject: Subject, t: TFunction): string {
  if (edge.type === 'host') return t('edge.host.hint', { host: visible(edge.host) })
  if (edge.type === 'folder') return t(`edge.${edge.access}.hint`, { folder: visible(edge.folder) })
  return t(subject.type === 'command' ? 'edge.command.hint' : 'edge.file.hint')
}

export function Heading({ request }: { request: Ask }) {
  const { t } = useTranslation()
  const format = useFormat()
  if (request.kind === 'push') {
    return (
      <div>
        <p className="font-semibold text-sm">{t('request.push')}</p>
        <p className="wrap-anywhere text-faint text-xs">
          {t('request.pushHint', { branch: request.branch, commit: request.commit.slice(0, 7) })}
        </p>
      </div>
    )
  }
  if (request.kind === 'pause') {
    const handles = format.list([...new Set(request.wakes.map(({ handle }) => `@${handle}`))])
    return (
      <div>
        <p className="font-semibold text-sm">{t('pause.title', { count: request.turns })}</p>
        <p className="wrap-anywhere text-faint text-xs">{t('pause.hint', { handles })}</p>
      </div>
    )
  }
  const subagent = request.subagent && (
    <p className="wrap-anywhere text-faint text-xs">{t('request.subagent', { name: request.subagent })}</p>
  )
  if (request.kind === 'question') return subagent
  if (request.kind === 'attention') {
    return (
      <div>
        <p className="font-semibold text-sm">{t('request.attention')}</p>
        {!request.answerIn && <p className="text-faint text-xs">{t('request.attentionHint')}</p>}
        {subagent}
      </div>
    )
  }
  const { subject, edge, reason } = request
  return (
    <div>
      <p className="wrap-anywhere font-semibold text-sm">{questionOf(request, t)}</p>
      {edge && <p className="wrap-anywhere text-soft text-xs">{edgeHint(edge, subject, t)}</p>}
      {reason && <p className="wrap-anywhere text-faint text-xs">{visible(reason)}</p>}
      {subagent}
    </div>
  )
}
