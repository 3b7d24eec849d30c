import { setImmediate as breathe } from 'node:timers/promises'
import type { PastSession } from '../../protocol/village.ts'
import { excerptOf, type Term } from '../../protocol/words.ts'
import { linesFrom } from '../providers/transcripts/lines.ts'
import { readRow } from '../providers/transcripts/records.ts'
import type { Transcript } from './catalog.ts'
import { seqOf } from './history.ts'

/** A piece is what the index takes in one step. These keep that step, and finding an excerpt in it, short. */
const PASSAGE_LENGTH = 4000
const PIECE_LENGTH = 10_000
const PIECE_BYTES = 1_000_000

/** A place in a transcript: a line's offset, and how many of that line's passages come before. */
export interface Cursor {
  offset: number
  part: number
}

export interface Piece {
  from: Cursor
  next: Cursor
  /** Prompts and replies, the long ones in parts. */
  passages: string[]
  /** For each passage, the `seq` of its entry in the conversation's history. */
  entries: number[]
}

/** Cuts at a space or a full stop where there is one near, so that no word is split. */
function* passagesOf(text: string): Generator<string> {
  for (let at = 0; at < text.length; ) {
    const window = text.slice(at, at + PASSAGE_LENGTH)
    const whole = at + window.length === text.length
    const gap = whole ? 0 : Math.max(...[' ', '\n', '。'].map((mark) => window.lastIndexOf(mark))) + 1
    const passage = gap > PASSAGE_LENGTH / 2 ? window.slice(0, gap) : window.replace(/(?<=.)[\ud800-\udbff]$/s, '')
    yield passage
    at += passage.length
  }
}

/** A transcript's prompts and replies from a cursor on. The last piece ends where its finished lines do. */
export async function* piecesOf({ records, path }: Transcript, start: Cursor): AsyncGenerator<Piece> {
  let piece: Piece = { from: start, next: start, passages: [], entries: [] }
  let length = 0

  function take(): Piece {
    const full = piece
    piece = { from: full.next, next: full.next, passages: [], entries: [] }
    length = 0
    return full
  }

  for await (const line of linesFrom(path, start.offset)) {
    let part = 0
    for (const [i, event] of readRow(records, line, '/', true).events.entries()) {
      for (const passage of event.type === 'prompt' || event.type === 'text' ? passagesOf(event.text) : []) {
        if (++part <= start.part && line.start === start.offset) continue
        piece.passages.push(passage)
        piece.entries.push(seqOf(line, i))
        piece.next = { offset: line.start, part }
        length += passage.length
        if (length >= PIECE_LENGTH) yield take()
      }
    }
    piece.next = { offset: line.end, part: 0 }
    if (line.end - piece.from.offset >= PIECE_BYTES) yield take()
  }
  yield take()
}

/** The passage of a piece that has the most of the terms, cut to a line. */
export async function excerptIn(transcript: Transcript, from: Cursor, terms: Term[]) {
  for await (const { passages, entries } of piecesOf(transcript, from)) {
    let best: PastSession['match']
    for (const [i, passage] of passages.entries()) {
      const found = excerptOf(passage, terms)
      if (found.marks.length > (best?.marks.length ?? 0)) best = { ...found, entry: entries[i] }
      if (found.marks.length >= terms.length) break
      await breathe()
    }
    return best
  }
}
