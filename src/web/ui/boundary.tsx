import { Component, type ComponentType, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ProblemError } from '../../protocol/problem.ts'
import { Button } from './button.tsx'
import { Floating } from './floating.tsx'
import { Note } from './problem.tsx'
import { useQuery } from './query.ts'

/** Shows `fallback` in place of children that fail to render. */
export class Boundary extends Component<{ fallback: ReactNode; children: ReactNode }> {
  override state = { failed: false }
  static getDerivedStateFromError = () => ({ failed: true })
  override render = () => (this.state.failed ? this.props.fallback : this.props.children)
}

export function ReloadNote() {
  const { t } = useTranslation()
  return (
    <Floating className="max-w-md rounded-lg bg-raised shadow-float">
      <Note tone="danger" alert>
        <p className="mb-2">{t('broken')}</p>
        <Button size="sm" onClick={() => location.reload()}>
          {t('reload')}
        </Button>
      </Note>
    </Floating>
  )
}

/** A component whose script loads when it is first shown. `React.lazy` would hold it back for 300 ms. */
export function lazily<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined
  const remember = async () => {
    Loaded = await load().catch(() => Promise.reject(new ProblemError('unreachable')))
  }
  function Lazy(props: Props) {
    const { problem } = useQuery(Loaded ? null : remember, [])
    // An upgrade may have removed the script.
    return Loaded ? <Loaded {...props} /> : problem && <ReloadNote />
  }
  // A load that fails is tried again, and reported, when the component is shown.
  return Object.assign(Lazy, { preload: () => void remember().catch(() => {}) })
}
