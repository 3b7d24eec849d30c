// `npm test`: installs what the tests need, then runs them. Arguments go to vitest.
import { installTestTools, run } from './setup.js'

await installTestTools()
run('npx', ['vitest', 'run', ...process.argv.slice(2)])
