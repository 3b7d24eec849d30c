// `npm run bench`: installs what the benchmark needs, then runs it. Arguments go to bench/main.ts.
import { importTypeScript, installTestTools } from './setup.js'

await installTestTools()
await importTypeScript('bench/main.ts')
