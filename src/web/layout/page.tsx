import { type LucideIcon, Menu } from 'lucide-react'
import { type ComponentProps, createContext, type ReactNode, use, useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { useMyRequests } from '../state/context.ts'
import { IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'

/** Opens the sidebar, on a screen too narrow to keep it in view. */
export const NavigationContext = createContext<(() => void) | null>(null)

export const barLook =
  'flex h-13 shrink-0 items-center gap-2 border-b pr-3 pl-3 md:pl-5 pointer-coarse:h-14 max-sm:pointer-coarse:gap-1.5 max-sm:pointer-coarse:pr-2 max-sm:pointer-coarse:has-[>button:first-child]:pl-1'

/**
 * It takes the focus when the focused element is removed, and from the link that led here, so that Tab continues from
 * here.
 */
export function Page(props: Pick<ComponentProps<'div'>, 'children' | 'onKeyDown'>) {
  const page = useRef<HTMLDivElement>(null)
  useEffect(() => {
    if (document.activeElement?.matches('body, nav a')) page.current?.focus()
  }, [])
  return <div ref={page} tabIndex={-1} className="flex min-w-0 flex-1 flex-col outline-none" {...props} />
}

/** A page's top bar. It also names the tab, with the count of the desk. */
export function PageHeader({ title, children }: { title: string; children: ReactNode }) {
  const { t } = useTranslation()
  const openNavigation = use(NavigationContext)
  const waiting = useMyRequests().length
  const tab = t(waiting > 0 ? 'tab.waiting' : 'tab.plain', { title, waiting })
  useEffect(() => {
    document.title = tab
  }, [tab])
  return (
    <header className={barLook}>
      {openNavigation && <IconButton label={t('sidebar.open')} icon={Menu} onClick={openNavigation} />}
      {children}
    </header>
  )
}

/** The top bar of a page with a fixed name. `children` stand at its end. */
export function TitledHeader({
  title,
  icon: Icon,
  children,
}: {
  title: string
  icon: LucideIcon
  children?: ReactNode
}) {
  return (
    <PageHeader title={title}>
      <h1 className="mr-auto flex min-w-0 items-center gap-2 font-semibold">
        <Icon className="text-faint" />
        <span className="truncate">{title}</span>
      </h1>
      {children}
    </PageHeader>
  )
}

/** The scrolling body of a page. */
export function Column({ wide, children }: { wide?: boolean; children: ReactNode }) {
  return (
    <div className="relative overflow-y-auto px-3 py-5 md:px-5 md:py-8">
      <div className={cx('mx-auto space-y-8', wide ? 'max-w-210' : 'max-w-170')}>{children}</div>
    </div>
  )
}
