// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these patterns describe escape sequences

/** What a terminal would answer: attributes, status, modes, version, keyboard, window, settings, colours, clipboard. */
const QUERIES =
  /\x1b(?:Z|\[(?:[>=]?\d*c|\??[\d;]*n|\??\d+\$p|>\d*q|\?u|\?\d+m|(?:1[1345689]|2[01])(?:;\d+)*t)|(?:P[$+]q|_G)[^\x1b]*\x1b\\|\]\d+;(?:[^\x07\x1b;]*;)*\?(?:\x07|\x1b\\))/g

export const withoutQueries = (output: string): string => output.replace(QUERIES, '')

const UNFINISHED = /^\x1b(?:\[[0-?]*[ -/]*|[\]P_^X][^\x07\x1b]*\x1b?|[ -/]*)$/
/** A sequence that goes on for longer than this is passed on in pieces. */
const MAX_HELD_LENGTH = 100_000

/** Returns a function that takes the next output and gives what can be drawn, so that no piece ends in mid-sequence. */
export function wholeSequences(): (output: string) => string {
  let held = ''
  return (output) => {
    const text = held + output
    const last = text.lastIndexOf('\x1b')
    // A final escape may be the first half of a string's end.
    const starts = last > 0 && last === text.length - 1 ? [text.lastIndexOf('\x1b', last - 1), last] : [last]
    const start = starts.find((at) => at >= 0 && text.length - at <= MAX_HELD_LENGTH && UNFINISHED.test(text.slice(at)))
    held = start === undefined ? '' : text.slice(start)
    return text.slice(0, start)
  }
}

/** What a terminal sends with no key pressed: a change of focus, or the mouse passing over it. */
export const isPassive = (input: string): boolean => /^(?:\x1b\[(?:[IO]|<35;\d+;\d+M))+$/.test(input)
