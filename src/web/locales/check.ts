// Only the compiler reads this file. It fails, naming the keys, when a translation differs from English.
import type { problemTexts } from '../../protocol/problem.ts'
import type { en } from './en/index.ts'
import type { texts as fr } from './fr/index.ts'
import type { texts as ja } from './ja/index.ts'

interface English {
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
  | `missing: ${Exclude<Entries<English>, Entries<Texts> | Forms<Unused>>}`
  | `extra: ${Exclude<Entries<Texts>, Exclude<Entries<English>, Forms<Unused>>>}`

type Forms<Form extends string> = `${string}_${Form}` | `${string}_${Form} ${string}`

/** Mapping makes the compiler's message list the faults, where it would print the arguments of `Faults`. */
declare function report<Fault extends string>(): { [Each in Fault]: Each }[Fault][]

report<Faults<typeof ja, 'one'>>() satisfies never[] // Japanese
report<Faults<typeof fr>>() satisfies never[] // French
