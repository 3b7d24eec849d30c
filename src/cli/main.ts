import { createRequire } from 'node:module'
import { join } from 'node:path'
import { homeOf } from './home.ts'
import { copyProgram } from './program-copy.ts'

const words = process.argv.slice(2)
const serves = words.find((word) => !word.startsWith('-')) === 'serve' && !process.env.THORP_SESSION
// This is settled before anything else is loaded, so that all of a server's code comes from one build.
const dist = serves ? copyProgram(__dirname, homeOf(process.env)) : __dirname

if (dist === __dirname) void import('./run.ts').then(({ run }) => run(words, dist))
else createRequire(__filename)(join(dist, 'thorp.js'))
