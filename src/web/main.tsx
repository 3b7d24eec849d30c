import { createRoot } from 'react-dom/client'
import { I18nextProvider } from 'react-i18next'
import { createI18n } from './locales/i18n.ts'
import { applyLanguage, LANGUAGE_KEY } from './locales/language.ts'
import { App } from './shell/app.tsx'
import { connect } from './state/connection.ts'
import { Boundary, ReloadNote } from './ui/boundary.tsx'
import { shieldComposition } from './ui/ime.ts'
import { ToastProvider } from './ui/toast.tsx'

shieldComposition()
const connection = connect()
const i18n = createI18n()
// A language that cannot be loaded leaves the page in the one that it has.
const followLanguage = () => applyLanguage(i18n).catch(console.error)
addEventListener('storage', ({ key }) => key === LANGUAGE_KEY && followLanguage())

void followLanguage().then(() =>
  createRoot(document.getElementById('root') as HTMLElement).render(
    <I18nextProvider i18n={i18n}>
      <Boundary fallback={<ReloadNote />}>
        <ToastProvider>
          <App connection={connection} />
        </ToastProvider>
      </Boundary>
    </I18nextProvider>,
  ),
)
