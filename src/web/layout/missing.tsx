import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Problem } from '../../protocol/problem.ts'
import { Button } from '../ui/button.tsx'
import { Empty } from '../ui/empty.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { Page, PageHeader } from './page.tsx'

/** The page for an address that leads nowhere. Something private is reported as missing, so the two share one text. */
export function Missing({ title, text, problem }: { title: string; text?: string; problem?: Problem }) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  // Only the hub can say that something is not there.
  const failure = problem && !problem.code.startsWith('noSuch') && <ProblemText problem={problem} />
  const heading = failure ? t('missing.failed') : title
  return (
    <Page>
      <PageHeader title={heading}>
        <h1 className="font-semibold">{t(failure ? 'missing.failedTitle' : 'missing.title')}</h1>
      </PageHeader>
      <Empty title={heading} text={failure || (text ?? t('missing.text'))}>
        <Button onClick={() => navigate('/')}>{t('missing.home')}</Button>
      </Empty>
    </Page>
  )
}
