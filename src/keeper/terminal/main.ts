// The keeper of a terminal: a program of its own, so that other keepers load neither a PTY nor an emulator.
// Runs in a session's folder, with a TerminalSpec on standard input.
import { readFileSync } from 'node:fs'
import type { TerminalSpec } from '../../protocol/keeper.ts'
import { noteCrashes } from '../crash-note.ts'
import { keep } from '../keep.ts'
import { startTerminal } from './terminal.ts'

const spec: TerminalSpec = JSON.parse(readFileSync(0, 'utf8'))
noteCrashes()
void keep(spec, (keeper) => startTerminal(spec, keeper))
