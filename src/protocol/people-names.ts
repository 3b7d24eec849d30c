export interface Named {
  id: string
  name: string
}

/** Takes up no room, or looks like a space without being one. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}\u2800]/u

/** One character as names are compared: without case or width, and nothing if it cannot be seen. */
function fold(character: string): string {
  if (/\s/.test(character)) return ' '
  return INVISIBLE.test(character) ? '' : character.normalize('NFKD').toLowerCase().replace('ς', 'σ')
}

/** Two names with the same key read the same. It is empty for a name that shows nothing. */
export const nameKey = (name: string): string =>
  Array.from(name, fold)
    .join('')
    .replace(/ +/g, ' ')
    .trim()
    .replace(/^[#@] ?/, '')

/** Besides the whole name, people type its first word, or leave out its spaces or accents. */
function shortForms(key: string): string[] {
  const forms = [key, key.replace(/ .*/, ''), key.replaceAll(' ', '')]
  return forms.flatMap((form) => [form, form.replace(/[\u0300-\u036f]/g, '')])
}

/** Whom each spelling stands for. A short form counts only if it fits one person, and is no name or handle itself. */
export function spellingsOf<Person extends Named>(people: Person[], handles: string[]): Map<string, Person> {
  const fits = new Map<string, Person | null>(handles.map((handle) => [handle, null]))
  const keyed = people.map((person) => [nameKey(person.name), person] as const)
  for (const [key, person] of keyed) {
    for (const form of new Set(shortForms(key))) fits.set(form, fits.has(form) ? null : person)
  }
  for (const [key, person] of keyed.toReversed()) fits.set(key, person)
  return new Map([...fits].flatMap(([form, person]) => (form && person ? [[form, person]] : [])))
}

/** A letter or digit of a script that puts spaces between its words. */
const LETTER = String.raw`(?![\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}]`
const ENDS_IN_LETTER = new RegExp(`${LETTER}\\p{M}*$`, 'u')
const WORD_GOES_ON = new RegExp(`^(?:[_-]+|[./@])?${LETTER}`, 'u')
const MARK_FOLLOWS = /^[\p{M}\uff9e\uff9f]/u
/** Spaces and invisible characters add nothing to a name, so they need a bound of their own. */
const FARTHEST = 240

/** Gives a function that reads the longest of these spellings at an offset of a text, with the offset of its end. */
export function nameReader<Person>(spellings: Map<string, Person>) {
  const beginnings = new Set<string>()
  for (const form of spellings.keys()) for (let n = 0; n <= form.length; n++) beginnings.add(form.slice(0, n))

  return (text: string, start: number) => {
    let found: { person: Person; end: number } | undefined
    let [key, end] = ['', start]
    for (const character of text.slice(start, start + FARTHEST)) {
      const folded = fold(character)
      if (folded !== ' ' || !key.endsWith(' ')) key += folded
      end += character.length
      if (character === '\n' || !beginnings.has(key)) break
      const person = spellings.get(key)
      if (!person) continue
      const rest = text.slice(end, end + 8)
      const goesOn = MARK_FOLLOWS.test(rest) || (ENDS_IN_LETTER.test(key) && WORD_GOES_ON.test(rest))
      found = goesOn ? found : { person, end }
    }
    return found
  }
}
