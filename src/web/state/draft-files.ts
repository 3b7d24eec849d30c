import { createStore } from 'zustand/vanilla'
import { limits } from '../../protocol/limits.ts'
import type { Attachment } from '../../protocol/model.ts'
import { type Problem, toProblem } from '../../protocol/problem.ts'
import type { Files } from './files.ts'
import { newKey } from './outbox.ts'
import { followSaved, save, savedUnder } from './saved.ts'
import { type Place, placeKey } from './state.ts'

const PREFIX = 'thorp.files.'

/** A file in a composer: on its way, at the hub (`attachment`), or refused (`problem`). */
export interface DraftFile {
  key: string
  name: string
  /** From 0 to 1. */
  progress: number
  attachment?: Attachment
  problem?: Problem
  /** Sends it again, after a failure that may not repeat. */
  retry?(): void
}

const uploaded = (attachment: Attachment): DraftFile => ({
  key: attachment.id,
  name: attachment.name,
  progress: 1,
  attachment,
})

/** Unsent files by place. Those that have reached the hub are in every tab, and outlive a reload. */
export function createDraftFiles(files: Files) {
  const store = createStore<Record<string, DraftFile[] | undefined>>(() =>
    Object.fromEntries(savedUnder(PREFIX).map(([key, saved]) => [key, JSON.parse(saved).map(uploaded)])),
  )
  followSaved(PREFIX, (key, saved = '[]') =>
    store.setState((all) => ({
      [key]: [...JSON.parse(saved).map(uploaded), ...(all[key] ?? []).filter(({ attachment }) => !attachment)],
    })),
  )
  const uploads = new Map<string, AbortController>()
  const at = (place: Place) => store.getState()[placeKey(place)] ?? []

  function set(place: Place, next: DraftFile[]) {
    store.setState({ [placeKey(place)]: next })
    const attachments = next.flatMap(({ attachment }) => attachment ?? [])
    save(PREFIX + placeKey(place), attachments.length > 0 && JSON.stringify(attachments))
  }

  function upload(place: Place, file: File) {
    const key = newKey()
    const update = (change: Partial<DraftFile>) =>
      set(
        place,
        at(place).map((item) => (item.key === key ? { ...item, ...change } : item)),
      )
    set(place, [...at(place), { key, name: file.name, progress: 0 }])
    if (file.size > limits.attachmentBytes)
      return update({ problem: { code: 'tooLarge', params: { limit: `${limits.attachmentBytes / 1e6} MB` } } })
    function send() {
      const controller = new AbortController()
      uploads.set(key, controller)
      update({ progress: 0, problem: undefined, retry: undefined })
      void files
        .upload(place.channelId, file, controller.signal, (progress) => update({ progress }))
        .finally(() => uploads.delete(key))
        .then(
          (attachment) => update({ attachment }),
          (error) => update({ problem: toProblem(error), retry: send }),
        )
    }
    send()
  }

  return {
    store,
    add(place: Place, added: Iterable<File>) {
      for (const file of added) upload(place, file)
    },
    remove(place: Place, key: string) {
      uploads.get(key)?.abort()
      set(
        place,
        at(place).filter((file) => file.key !== key),
      )
    },
    restore: (place: Place, attachments: Attachment[]) => set(place, [...at(place), ...attachments.map(uploaded)]),
    clear: (place: Place) => set(place, []),
  }
}
