import { useTranslation } from 'react-i18next'
import { useLocation } from 'wouter'
import type { Problem } from '../../protocol/problem.ts'
import { Button } from '../ui/button.tsx'
import { Empty } from '../ui/empty.tsx'
import { ProblemText } from '../ui/problem.tsx'
import { Page, PageHeader } from './page.tsx'

/** An address that leads nowhere. What is private is as good as missing, so the two share one text. */
export function Missing({ title, text, problem }: { title: string; text?: string; problem?: Problem }) {
  const { t } = useTranslation()
  const [, navigate] = useLocation()
  const cause = problem && !problem.code.startsWith('noSuch') ? <ProblemText problem={problem} /> : t('missing.text')
  return (
    <Page>
      <PageHeader title={title}>
        <h1 className="font-semibold">{t('missing.title')}</h1>
      </PageHeader>
      <Empty title={title} text={text ?? cause}>
        <Button onClick={() => navigate('/')}>{t('missing.home')}</Button>
      </Empty>
    </Page>
  )
}
