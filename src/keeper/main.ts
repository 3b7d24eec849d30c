// Runs in a session's folder, with its task on standard input:
//   keeper.js         keeps the child that a ChildSpec describes
//   keeper.js sweep   ends what a killed keeper left running, given its journal's start entry
import { readFileSync } from 'node:fs'
import { noteCrashes } from './crash-note.ts'
import { keep } from './keep.ts'
import { startPiped } from './piped.ts'
import { endFamily } from './processes.ts'

// With no task, because the host died while giving it, this throws and so ends the keeper.
const task = JSON.parse(readFileSync(0, 'utf8'))

if (process.argv[2] === 'sweep') void endFamily(task.processes, task.mark)
else {
  noteCrashes()
  void keep(task, (keeper) => startPiped(task, keeper))
}
