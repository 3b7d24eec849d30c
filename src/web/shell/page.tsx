import { Menu } from 'lucide-react'
import { createContext, type ReactNode, use, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { useMyRequests } from '../state/context.ts'
import { IconButton } from '../ui/button.tsx'

/** Opens the sidebar, on a screen too narrow to keep it in view. */
export const NavigationContext = createContext<(() => void) | null>(null)

export const barLook = 'flex h-13 shrink-0 items-center gap-2 border-b pr-3 pl-3 md:pl-5'

/** It takes the focus when what had it goes. */
export function Page({ children }: { children: ReactNode }) {
  return (
    <div tabIndex={-1} className="flex min-w-0 flex-1 flex-col outline-none">
      {children}
    </div>
  )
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
