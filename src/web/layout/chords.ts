/** The keys that work on every page. One without a modifier does not, while a text is being typed. */
export const chords = {
  palette: ['Mod+K'],
  search: ['Mod+Shift+F', '/'],
  previous: ['Alt+ArrowUp'],
  next: ['Alt+ArrowDown'],
  unread: ['Alt+Shift+ArrowDown'],
  waiting: ['N', 'Mod+.'],
  help: ['?', 'Mod+/'],
} as const
