const KEYS = {
  Esc: '\x1b',
  Tab: '\t',
  '⇧Tab': '\x1b[Z',
  '^C': '\x03',
  '←': '\x1b[D',
  '↓': '\x1b[B',
  '↑': '\x1b[A',
  '→': '\x1b[C',
  Enter: '\r',
}

/** The keys that an agent's menus need and a phone's keyboard lacks. */
export function TouchKeys({ onPress }: { onPress(key: string): void }) {
  return (
    <div className="pointer-coarse:flex hidden shrink-0 gap-1 border-t p-1.5">
      {Object.entries(KEYS).map(([name, key]) => (
        <button
          key={name}
          type="button"
          className="h-9 flex-auto touch-manipulation select-none rounded-md border border-line-strong bg-raised px-1.5 font-medium text-soft text-xs active:bg-press"
          // The keyboard stays as it is, up or down.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPress(key)}
        >
          {name}
        </button>
      ))}
    </div>
  )
}
