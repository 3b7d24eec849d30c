import { ListChecks } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Button } from '../ui/button.tsx'

export function PlanToggle({ on, onChange }: { on: boolean; onChange(on: boolean): void }) {
  const { t } = useTranslation()
  return (
    <Button
      size="sm"
      variant="ghost"
      icon={ListChecks}
      aria-pressed={on}
      aria-label={t('plan.toggle')}
      title={t('plan.hint')}
      className="px-2! aria-pressed:bg-accent-wash! aria-pressed:text-accent!"
      onClick={() => onChange(!on)}
    >
      <span className="@max-md:hidden">{t('plan.toggle')}</span>
    </Button>
  )
}
