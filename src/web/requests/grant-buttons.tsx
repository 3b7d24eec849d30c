import { useTranslation } from 'react-i18next'
import type { Scope } from '../../protocol/grants.ts'
import { useRights } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { firstClick } from '../ui/first-click.ts'
import { visible } from '../ui/visible.ts'

/** Gives exactly what a grant covers, in words. */
export function useScopeWords() {
  const { t } = useTranslation()
  return (scope: Scope): string => {
    switch (scope.type) {
      case 'host':
        return t('grant.host', { host: visible(scope.host) })
      case 'folder':
        return t(`grant.${scope.access}`, { folder: visible(scope.folder) })
      case 'tool':
        return t('grant.tool', { name: visible(scope.name) })
      case 'edits':
        return t('grant.edits')
      case 'command': {
        const words = t(scope.exact ? 'grant.exact' : 'grant.prefix', { command: visible(scope.command) })
        return scope.outside ? t('grant.outside', { words }) : words
      }
    }
  }
}

interface Props {
  scope: Scope
  channelId: string
  onGrant(lasts: 'task' | 'channel'): void
}

export function GrantButtons({ scope, channelId, onGrant }: Props) {
  const { t } = useTranslation()
  const may = useRights(channelId)
  const wordsOf = useScopeWords()
  return (
    <>
      <Button size="sm" onClick={firstClick(() => onGrant('task'))}>
        {t('grant.task')}
      </Button>
      {scope.type === 'host' && may.manage && (
        <Button size="sm" onClick={firstClick(() => onGrant('channel'))}>
          {t('grant.channel')}
        </Button>
      )}
      <p className="wrap-anywhere order-last line-clamp-2 w-full text-faint text-xs">
        {t('grant.covers', { words: wordsOf(scope) })}
      </p>
    </>
  )
}
