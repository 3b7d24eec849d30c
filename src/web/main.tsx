import { createRoot } from 'react-dom/client'
import { I18nextProvider } from 'react-i18next'
import { createI18n } from './locales/i18n.ts'
import { App } from './shell/app.tsx'
import { connect } from './state/connection.ts'
import { Boundary, ReloadNote } from './ui/boundary.tsx'
import { shieldComposition } from './ui/ime.ts'
import { ToastProvider } from './ui/toast.tsx'

shieldComposition()
const connection = connect()

createRoot(document.getElementById('root') as HTMLElement).render(
  <I18nextProvider i18n={createI18n()}>
    <Boundary fallback={<ReloadNote />}>
      <ToastProvider>
        <App connection={connection} />
      </ToastProvider>
    </Boundary>
  </I18nextProvider>,
)
