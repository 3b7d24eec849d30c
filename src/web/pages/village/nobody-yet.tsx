import { Plus } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useNewSession } from '../../sessions/use-new-session.tsx'
import { Button } from '../../ui/button.tsx'

export function NobodyYet({ className }: { className: string }) {
  const { t } = useTranslation()
  const newSession = useNewSession()
  return (
    <div className={`text-center ${className}`}>
      <h2 className="font-semibold">{t('village.emptyTitle')}</h2>
      <p className="mt-1 mb-4 text-balance text-sm text-soft">{t('village.emptyText')}</p>
      <Button icon={Plus} onClick={() => newSession()}>
        {t('session.start')}
      </Button>
    </div>
  )
}
