/** The keys that work on every page. One without a modifier does not, while a text is being typed. */
export const chords = {
  palette: ['Mod+K'],
  search: ['Mod+Shift+F', '/'],
  previous: ['Alt+ArrowUp'],
  next: ['Alt+ArrowDown'],
  unread: ['Alt+Shift+ArrowDown'],
  waiting: ['N', 'Mod+.'],
  board: ['B'],
  help: ['?', 'Mod+/'],
} as const

export const boardChords = {
  down: ['J', 'ArrowDown'],
  up: ['K', 'ArrowUp'],
  review: ['Enter'],
  act: ['A'],
  filter: ['F'],
} as const

/** The diff has keys of its own. */
export const reviewChords = {
  merge: ['M'],
  comment: ['R'],
  next: ['>'],
  previous: ['<'],
  close: ['X'],
  back: ['Escape'],
} as const

export const comparisonChords = {
  view: ['D'],
  choose: ['1', '2', '3', '4', '5', '6', '7', '8', '9'],
  next: reviewChords.next,
  previous: reviewChords.previous,
  back: reviewChords.back,
} as const
