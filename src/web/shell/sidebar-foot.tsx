import { Download } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { useInstall } from '../install/offer.ts'
import { workspacePages } from '../layout/workspace-pages.ts'
import { useLive } from '../state/context.ts'
import { cx } from '../ui/cx.ts'
import { NavLink, rowLook } from './nav-link.tsx'
import { PersonMenu } from './person-menu.tsx'

const tileLook = 'flex min-w-0 flex-auto flex-col items-center gap-1 rounded-lg px-1 pt-2 pb-1.5 text-2xs'

export function SidebarFoot({ onNavigate }: { onNavigate?(): void }) {
  const { t } = useTranslation()
  const install = useInstall()
  const demo = useLive((state) => state.demo)
  return (
    <div className="px-2.5 pt-1 pb-2.5">
      {install && !demo && (
        <button
          type="button"
          className={cx(rowLook, 'mb-1.5 text-faint hover:bg-hover hover:text-ink')}
          onClick={install}
        >
          <Download />
          {t('install.action')}
        </button>
      )}
      <div className="mb-1.5 grid grid-cols-3 gap-0.5 border-y py-1.5">
        {workspacePages.map(({ href, title, icon: Icon }) => (
          <NavLink key={href} href={href} look={tileLook} onNavigate={onNavigate}>
            <Icon className="text-faint" />
            {t(title)}
          </NavLink>
        ))}
      </div>
      <PersonMenu />
    </div>
  )
}
