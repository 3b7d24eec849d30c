// `npm start`: installs and builds what is missing, then runs the thorp command, which opens the app.
import { build, install, root, run } from './setup.js'

install()
build()
run(process.execPath, [`${root}dist/thorp.js`, ...process.argv.slice(2)], { cwd: process.env.INIT_CWD })
