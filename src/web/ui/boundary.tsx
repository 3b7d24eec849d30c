import { Component, type ComponentType, lazy, type ReactNode, Suspense } from 'react'
import { useTranslation } from 'react-i18next'
import { Button } from './button.tsx'
import { Note } from './problem.tsx'

/** Shows `fallback` in place of children that fail to render. */
export class Boundary extends Component<{ fallback: ReactNode; children: ReactNode }> {
  override state = { failed: false }
  static getDerivedStateFromError = () => ({ failed: true })
  override render = () => (this.state.failed ? this.props.fallback : this.props.children)
}

export function ReloadNote() {
  const { t } = useTranslation()
  return (
    <div className="fixed inset-x-3 top-3 z-50 mx-auto max-w-md rounded-lg bg-raised shadow-float">
      <Note tone="danger" alert>
        <p className="mb-2">{t('broken')}</p>
        <Button size="sm" onClick={() => location.reload()}>
          {t('reload')}
        </Button>
      </Note>
    </div>
  )
}

/** A component whose script loads when it is first shown. An upgrade may have removed that script. */
export function lazily<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const Loaded = lazy(async () => ({ default: await load() }))
  return (props: Props) => (
    <Boundary fallback={<ReloadNote />}>
      <Suspense>
        <Loaded {...props} />
      </Suspense>
    </Boundary>
  )
}
