/** The storage entries whose names start with `prefix`, by the rest of their names. */
export const savedUnder = (prefix: string) =>
  Object.entries<string>(localStorage)
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]) => [name.slice(prefix.length), value] as const)

/** An empty value removes the entry. */
export const save = (name: string, value: string | false | undefined) =>
  value ? localStorage.setItem(name, value) : localStorage.removeItem(name)

/** Tells what other tabs save under `prefix`, for as long as the page is open. */
export function followSaved(prefix: string, onChange: (key: string, value: string | undefined) => void) {
  addEventListener('storage', ({ key, newValue }) => {
    if (key?.startsWith(prefix)) onChange(key.slice(prefix.length), newValue ?? undefined)
  })
}
