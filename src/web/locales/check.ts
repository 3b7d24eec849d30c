// Only the compiler reads this file. It fails, naming the keys, when a translation differs from English.
import type { problemTexts } from '../../protocol/problem.ts'
import type { acpProblems } from '../../protocol/problems/acp.ts'
import type { checkTexts } from '../../protocol/problems/checks.ts'
import type { externalProblems } from '../../protocol/problems/external.ts'
import type { forgeProblems } from '../../protocol/problems/forge.ts'
import type { gitProblems } from '../../protocol/problems/git.ts'
import type { hubProblems } from '../../protocol/problems/hub.ts'
import type { roomProblems } from '../../protocol/problems/rooms.ts'
import type { sessionProblems } from '../../protocol/problems/session.ts'
import type { terminalProblems } from '../../protocol/problems/terminal.ts'
import type { villageProblems } from '../../protocol/problems/village.ts'
import type { chat } from './en/chat.ts'
import type { en } from './en/index.ts'
import type { sessions } from './en/sessions.ts'
import type { texts as fr } from './fr/index.ts'
import type { texts as ja } from './ja/index.ts'

/** The switch: with `Everything` in place of `Translated`, every English text needs its translations. */
type Needed = Translated

interface Translated {
  app: typeof chat & typeof sessions
  problems: typeof acpProblems &
    typeof checkTexts &
    typeof externalProblems &
    typeof forgeProblems &
    typeof gitProblems &
    typeof hubProblems &
    typeof roomProblems &
    typeof sessionProblems &
    typeof terminalProblems &
    typeof villageProblems
}

interface Everything {
  app: typeof en
  problems: typeof problemTexts
}

type Placeholders<Text> = Text extends `${string}{{${infer Inner}}}${infer Rest}`
  ? (Inner extends `${infer Name},${string}` ? Name : Inner) | Placeholders<Rest>
  : never

/** Each key, such as `app.thread.last`, and each key with a placeholder of its text, such as `app.thread.last {{time}}`. */
type Entries<Texts> = {
  [Key in keyof Texts & string]: Texts[Key] extends string
    ? Key | `${Key} {{${Placeholders<Texts[Key]>}}}`
    : `${Key}.${Entries<Texts[Key]>}`
}[keyof Texts & string]

/** `Unused` is a plural form that English has and the language lacks. */
type Faults<Texts, Unused extends string = never> =
  | `missing: ${Exclude<Entries<Needed>, Entries<Texts> | Forms<Unused>>}`
  | `extra: ${Exclude<Entries<Texts>, Exclude<Entries<Everything>, Forms<Unused>>>}`

type Forms<Form extends string> = `${string}_${Form}` | `${string}_${Form} ${string}`

/** Mapping makes the compiler's message list the faults, where it would print the arguments of `Faults`. */
declare function report<Fault extends string>(): { [Each in Fault]: Each }[Fault][]

report<Faults<typeof ja, 'one'>>() satisfies never[] // Japanese
report<Faults<typeof fr>>() satisfies never[] // French
