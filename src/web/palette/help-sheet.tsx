import { Fragment } from 'react'
import { useTranslation } from 'react-i18next'
import { chords } from '../layout/chords.ts'
import { Keys } from '../ui/keys.tsx'
import { Sheet } from '../ui/sheet.tsx'

const moving = { ...chords, step: ['ArrowUp', 'ArrowDown'] } as const

const writing = {
  send: ['Enter'],
  newLine: ['Shift+Enter'],
  complete: ['Tab'],
  editLast: ['ArrowUp'],
  cancel: ['Escape'],
  leaveTerminal: ['F6'],
} as const

type Name = Exclude<keyof typeof moving, 'board'> | keyof typeof writing

export function HelpSheet({ onClose }: { onClose(): void }) {
  const { t } = useTranslation()
  const section = (title: string, table: Record<string, readonly string[]>) => (
    <section>
      <h3 className="mb-1 font-semibold text-faint text-xs">{title}</h3>
      <dl>
        {Object.entries(table).map(([name, keys]) => (
          <div key={name} className="flex min-h-8 items-center justify-between gap-4 text-sm">
            <dt>{t(name === 'board' ? 'board.title' : `shortcuts.does.${name as Name}`)}</dt>
            <dd className="flex items-center gap-1.5 text-faint text-xs">
              {keys.map((chord, index) => (
                <Fragment key={chord}>
                  {index > 0 && t('shortcuts.or')}
                  <Keys chord={chord} />
                </Fragment>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  )
  return (
    <Sheet shape="small" title={t('shortcuts.title')} onClose={onClose}>
      <div className="space-y-4 overflow-y-auto p-5">
        {section(t('shortcuts.moving'), moving)}
        {section(t('shortcuts.writing'), writing)}
      </div>
    </Sheet>
  )
}
