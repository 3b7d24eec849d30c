import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../protocol/problem.ts'
import { PasteLink } from '../../install/paste-link.tsx'
import type { Takeover } from '../../state/sign-in.ts'
import { TOKEN_KEY } from '../../state/sign-in.ts'
import { Button } from '../../ui/button.tsx'
import { CommandLine } from '../../ui/copy.tsx'
import { Empty } from '../../ui/empty.tsx'
import { useFormat } from '../../ui/format.ts'
import { useAction } from '../../ui/hooks.ts'
import { ProblemNote, ProblemText } from '../../ui/problem.tsx'

/** `ended` says that it was signed in a moment ago. */
export function SignedOut({ refusal, ended }: { refusal: Problem; ended: boolean }) {
  const { t } = useTranslation()
  // Only a hub on this very machine is reached without https.
  const near = location.protocol === 'http:'
  const format = useFormat()
  const { by, at } = refusal.params ?? {}
  const expired = refusal.code === 'linkExpired'
  return (
    <main className="h-full">
      <Empty
        title={t(
          ended || by ? 'signIn.ended' : expired ? 'connection.expired' : near ? 'connection.signIn' : 'signIn.title',
        )}
        text={
          by ? (
            t('recovery.ended', { by, time: format.dayAndTime(Number(at)) })
          ) : refusal.code === 'signedOut' || expired ? (
            t(near ? 'connection.how' : 'signIn.text')
          ) : (
            <ProblemText problem={refusal} />
          )
        }
      >
        <div className="w-60 space-y-5">
          {near && <CommandLine command="thorp open" />}
          <PasteLink />
        </div>
        <p className="mt-2 w-full text-balance text-faint text-xs">{t(near ? 'signIn.text' : 'connection.how')}</p>
        {!near && (
          <div className="w-60">
            <CommandLine command="thorp open" />
          </div>
        )}
      </Empty>
    </main>
  )
}

export function TakeoverQuestion({ takeover, name, onStay }: { takeover: Takeover; name: string; onStay(): void }) {
  const { t } = useTranslation()
  const stay = useAction(() => takeover.decline().finally(onStay))
  const replace = useAction(async () => {
    localStorage.setItem(TOKEN_KEY, await takeover.token())
    location.reload()
  })
  return (
    <main className="h-full">
      <Empty title={t('signIn.replaceTitle')} text={t('signIn.replaceText', { name })}>
        {replace.problem && <ProblemNote problem={replace.problem} />}
        <Button variant="primary" busy={stay.busy} onClick={() => stay.run()}>
          {t('signIn.stay')}
        </Button>
        <Button busy={replace.busy} onClick={() => replace.run()}>
          {t('signIn.replace')}
        </Button>
      </Empty>
    </main>
  )
}
