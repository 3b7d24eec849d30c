import { limits } from '../../protocol/limits.ts'

/** A stretch of a message that is parsed by itself, or shown as plain text. */
export interface Part {
  start: number
  text: string
  plain: boolean
}

/** Parsing takes time quadratic in a text's weight. At this weight, the worst case takes a fraction of a second. */
const PART_WEIGHT = 4000
const MESSAGE_WEIGHT = 10 * PART_WEIGHT
const LENGTH_PER_WEIGHT = 10

const SIGN = /[\n\r!-/:-@[-`{-~]/g
const OPENING_FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/
const CLOSING_FENCE = /^ {0,3}(`{3,}|~{3,})\s*$/
const PILED = new RegExp(String.raw`^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])){${limits.markdownDepth}}`, 'm')
/** Chinese and Japanese have no spaces, and wrap anywhere. */
const ENDLESS_WORD = /(?<![^\s\u2e80-\u9fff])[^\s\u2e80-\u9fff]{2000}/

interface Block {
  text: string
  /** Fenced code, which is quick to parse whatever it holds. */
  code: boolean
}

/** Cuts around unindented fences, and before each unindented line that follows a blank one. */
function blocksOf(text: string): Block[] {
  const blocks: Block[] = []
  let fence = ''
  let ended = true
  for (const line of text.split(/(?<=\n|\r(?!\n))/)) {
    const opens = fence ? '' : (OPENING_FENCE.exec(line)?.[0] ?? '')
    const last = blocks.at(-1)
    if (last && (fence || !(opens || last.code || (ended && /^\S/.test(line))))) last.text += line
    else blocks.push({ text: line, code: opens !== '' })
    ended = !line.trim()
    fence = fence && !CLOSING_FENCE.exec(line)?.[1]?.startsWith(fence) ? fence : opens
  }
  return blocks
}

/** An ordinary message is one part. A long one is cut between its blocks, so that no text can hold up the page. */
export function partsOf(message: string): Part[] {
  const parts: Part[] = []
  let [start, room, total] = [0, 0, 0]
  for (const { text, code } of blocksOf(message)) {
    const weight = (text.match(SIGN)?.length ?? 0) + text.length / LENGTH_PER_WEIGHT
    // The last two tests find text that is slow at any weight.
    const heavy = weight > PART_WEIGHT || PILED.test(text) || ENDLESS_WORD.test(text)
    if (!heavy) total += weight
    const plain = (heavy && !code) || total > MESSAGE_WEIGHT
    const last = parts.at(-1)
    if (last && (plain ? last.plain : !heavy && weight <= room)) last.text += text
    else {
      parts.push({ start, text, plain })
      room = heavy || plain ? 0 : PART_WEIGHT
    }
    room -= weight
    start += text.length
  }
  return parts
}
