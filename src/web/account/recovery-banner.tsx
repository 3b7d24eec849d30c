import { ShieldAlert } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import { Link } from 'wouter'
import { settingsPath } from '../addresses.ts'
import { useLive } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { usePreference } from '../ui/hooks.ts'
import { useSignedInAgain } from './use-signed-in-again.ts'

/** After this, it is only in the settings. */
const SHOWN_MS = 30 * 24 * 3600_000

/** Each browser dismisses it for itself, so that whoever used the link cannot keep it from the person. */
export function RecoveryBanner() {
  const { t } = useTranslation()
  const me = useLive((state) => state.me)
  const again = useSignedInAgain(me)
  const [dismissed, dismiss] = usePreference<string>('signedInAgain', '')
  const at = me.signedInAgain?.at ?? 0
  if (!again || dismissed === String(at) || Date.now() - at > SHOWN_MS) return null
  return (
    <aside
      aria-label={t('recovery.title')}
      className="flex shrink-0 items-center justify-center gap-2 bg-wait-wash px-3 py-1.5 text-sm"
    >
      <ShieldAlert className="text-wait" />
      <p className="wrap-anywhere">
        {t('recovery.banner', again)}{' '}
        <Link href={settingsPath('access')} className="rounded font-medium underline">
          {t('recovery.details')}
        </Link>
      </p>
      <Button size="sm" className="shrink-0" onClick={() => dismiss(String(at))}>
        {t('recovery.dismiss')}
      </Button>
    </aside>
  )
}
