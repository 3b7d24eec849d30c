import { Columns2, ListChecks, Paperclip } from 'lucide-react'
import {
  type KeyboardEvent,
  useDeferredValue,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react'
import { flushSync } from 'react-dom'
import { useTranslation } from 'react-i18next'
import { useStore } from 'zustand'
import { limits } from '../../protocol/limits.ts'
import { planWakes } from '../../protocol/mentions.ts'
import { useAgents, useChannel, useHandles, usePeople, useWorkspace } from '../state/context.ts'
import { type Place, placeKey } from '../state/state.ts'
import { IconButton } from '../ui/button.tsx'
import { cx } from '../ui/cx.ts'
import { focusAt, GrowingText } from '../ui/growing-text.tsx'
import { useTouch } from '../ui/hooks.ts'
import { SendButton } from '../ui/send-button.tsx'
import { complete } from './completion.ts'
import { DraftFiles } from './draft-files.tsx'
import { DropTarget } from './drop-target.tsx'
import { ModelMenu, useOwnChoices } from './own-choices.tsx'
import { StartOffer, useStartOffer } from './start-offer.tsx'
import { type Suggestion, Suggestions } from './suggestions.tsx'
import { Toggle } from './toggle.tsx'
import { useNames } from './use-names.tsx'
import { useSteering } from './use-steering.ts'
import { useWarming } from './use-warming.ts'
import { HaltHint, WakeHints } from './wake-hints.tsx'

const MOST_SUGGESTIONS = 8

interface Props {
  place: Place
  label: string
  /** What it holds until there is a draft. */
  opening?: string
  autoFocus: boolean
}

export function Composer({ place, label, opening = '', autoFocus }: Props) {
  const { t } = useTranslation()
  const { drafts, draftFiles, outbox, mirror } = useWorkspace()
  const id = useId()
  const box = useRef<HTMLTextAreaElement>(null)
  const picker = useRef<HTMLInputElement>(null)
  // A touch keyboard has no Shift+Enter, and covers half the page when it opens unasked.
  const touch = useTouch()
  const draft = useStore(drafts.store, ({ texts }) => texts[placeKey(place)])
  const called = useStore(drafts.store, ({ focus }) => focus === placeKey(place))
  const text = draft ?? opening
  const written = text.trim() !== '' && text.trim() !== opening.trim()
  const files = useStore(draftFiles.store, (all) => all[placeKey(place)]) ?? []
  const attachments = files.flatMap(({ attachment }) => attachment ?? [])
  // A message never leaves without a file that was added to it.
  const sendable =
    (written || files.length > 0) && attachments.length === files.length && files.length <= limits.attachments

  const agents = useAgents(place.channelId)
  const [channel, handles, people] = [useChannel(place.channelId), useHandles(), usePeople()]
  const settled = useDeferredValue(text)
  const plan = useMemo(
    () =>
      planWakes(
        settled,
        agents.map(({ handle }) => handle),
        handles,
        people,
      ),
    [settled, agents, handles, people],
  )
  const [planFirst, setPlanFirst] = useState(false)
  const halted = Boolean(channel?.halt)
  const steering = useSteering(place)
  useWarming(place, halted ? undefined : draft && settled, plan.woke)

  // Null while the list of handles is dismissed, or the focus is elsewhere.
  const [caret, setCaret] = useState<number | null>(null)
  const [step, setStep] = useState(0)
  const typed = useNames(channel, agents, text, caret)
  const woke = agents.filter(({ handle }) => plan.woke.includes(handle))
  const offer = useStartOffer(settled, woke.length > 0)
  const [compares, setCompares] = useState(false)
  const canCompare = woke.length > 1 && !place.threadId && !offer.from
  const own = useOwnChoices(woke, text, caret)
  const skills = own.skills.map(({ name, description }) => ({ word: `${own.sign}${name}`, note: description }))
  const matches: Suggestion[] = [...(typed?.items ?? []), ...skills].slice(0, MOST_SUGGESTIONS)
  const active = matches.at(step % matches.length)

  // A handle that is still being completed is no mistake yet.
  const missed = plan.missed.filter(({ handle }) => !(active && typed?.query.startsWith(handle)))

  useEffect(() => {
    if (autoFocus && !touch) focusAt(box.current)
  }, [autoFocus, touch])
  useEffect(() => {
    if (!called) return
    focusAt(box.current)
    drafts.store.setState({ focus: null })
  }, [called, drafts])
  useLayoutEffect(() => {
    if (draft === undefined) box.current?.setSelectionRange(opening.length, opening.length)
  }, [draft, opening])

  function send() {
    if (!sendable) return
    const how = { from: offer.from, plan: planFirst, compare: canCompare && compares, queue: steering.queue }
    outbox.send(place, text, attachments, { ...how, ...own.choice })
    setCompares(false)
    setPlanFirst(false)
    steering.setQueue(false)
    offer.choose(undefined)
    own.choose({})
    draftFiles.clear(place)
    drafts.write(place, undefined)
    setCaret(null)
  }

  function pick({ word }: Suggestion) {
    const range = typed ?? own.typed
    if (!range) return
    const next = complete(text, range, word)
    flushSync(() => {
      drafts.write(place, next.text)
      setCaret(null)
    })
    focusAt(box.current, next.caret)
  }

  function attach(added: FileList | null) {
    draftFiles.add(place, added ?? [])
    if (!touch) box.current?.focus()
  }

  function editLast() {
    const { feeds, me } = mirror.store.getState()
    const feed = feeds[placeKey(place)]
    const last = feed?.messages.findLast(({ authorId, deletedAt }) => authorId === me.id && !deletedAt)
    // Far up in the history, the last one that is loaded is not the last one written.
    if (last && !feed?.newer) drafts.edit(place, last)
  }

  function actionFor({ key, shiftKey, altKey }: KeyboardEvent) {
    if (shiftKey || altKey) return null
    if (active && (key === 'Tab' || key === 'Enter')) return () => pick(active)
    if (active && key === 'ArrowDown') return () => setStep(step + 1)
    if (active && key === 'ArrowUp') return () => setStep(step - 1)
    if (active && key === 'Escape') return () => setCaret(null)
    if (key === 'ArrowUp' && !written) return editLast
    return key === 'Enter' && !touch ? send : null
  }

  return (
    <>
      <DropTarget onFiles={attach} />
      <div className="relative mx-3 mb-3 shrink-0 rounded-xl border border-line-strong bg-raised shadow-card transition focus-within:border-faint/60 md:mx-5 md:mb-4">
        {active && (
          <Suggestions
            id={id}
            label={t(typed ? 'mentions.suggestions' : 'skillSuggestions')}
            items={matches}
            active={active}
            onPick={pick}
          />
        )}
        <GrowingText
          ref={box}
          value={text}
          placeholder={label}
          aria-label={label}
          aria-describedby={`${id}-hints`}
          aria-autocomplete="list"
          aria-controls={active && id}
          aria-activedescendant={active && `${id}-${matches.indexOf(active)}`}
          onPaste={(event) => {
            const { files, types } = event.clipboardData
            // Office programs put a picture of the copied text beside the text itself.
            if (files.length === 0 || (types.includes('text/html') && types.includes('text/plain'))) return
            event.preventDefault()
            attach(files)
          }}
          onChange={({ target }) => {
            drafts.write(place, target.value)
            setCaret(target.selectionStart)
            setStep(0)
          }}
          onSelect={({ currentTarget }) =>
            setCaret((before) => (before === null ? null : currentTarget.selectionStart))
          }
          onBlur={() => setCaret(null)}
          onKeyDown={(event) => {
            const action = actionFor(event)
            if (!action) return
            event.preventDefault()
            action()
          }}
        />
        <StartOffer offer={offer} />
        {files.length > 0 && <DraftFiles files={files} onRemove={(key) => draftFiles.remove(place, key)} />}
        <div className="@container flex flex-wrap items-end justify-end gap-x-1.5 pr-2 pb-2 pl-3.5">
          <div
            id={`${id}-hints`}
            aria-live="polite"
            className={cx(
              'min-w-0 flex-1 self-center text-faint text-xs',
              plan.woke.length > 0 && '@max-sm:basis-full',
            )}
          >
            {halted ? (
              <HaltHint />
            ) : plan.woke.length + plan.named.length + missed.length > 0 ? (
              <WakeHints
                channel={channel}
                named={plan.named}
                woke={woke}
                missed={missed}
                steering={planFirst ? { ...steering, runs: [] } : steering}
              />
            ) : (
              agents.length > 0 && t('composer.idle')
            )}
          </div>
          <input
            ref={picker}
            hidden
            multiple
            type="file"
            onChange={({ target }) => {
              attach(target.files)
              target.value = ''
            }}
          />
          <ModelMenu own={own} />
          {canCompare && (
            <Toggle
              icon={Columns2}
              label={t('compare.open')}
              hint={t('compare.hint')}
              on={compares}
              onChange={setCompares}
            />
          )}
          {(planFirst || plan.woke.length > 0) && (
            <Toggle
              icon={ListChecks}
              label={t('plan.toggle')}
              hint={t('plan.hint')}
              on={planFirst}
              onChange={setPlanFirst}
            />
          )}
          <IconButton label={t('files.attach')} icon={Paperclip} onClick={() => picker.current?.click()} />
          <SendButton disabled={!sendable} onClick={send} />
        </div>
      </div>
    </>
  )
}
