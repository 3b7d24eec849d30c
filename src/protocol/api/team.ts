import * as z from 'zod'
import type { FolderCheck, FolderListing } from '../git.ts'
import type { Host, Person } from '../model.ts'
import { id, label, path } from '../schemas.ts'

import { call } from './call.ts'

export const auth = {
  /** A link that signs one browser in: `PATH#signin=CODE`. */
  link: call<{ url: string }>().input(z.object({ path: z.string().max(2000).default('/') })),
  /** Trades a link's code for a token. The only call that needs none. */
  redeem: call<{ token: string }>().input(z.object({ code: id })),
}

export const people = {
  rename: call<Person>().input(z.object({ name: label })),
}

export const hosts = {
  /** Looks for the CLIs on the caller's machine again. */
  detect: call<Host>(),
  /** Lists the folders in one, by default the home folder. */
  listFolders: call<FolderListing>().input(z.object({ path: path.optional() })),
  checkFolder: call<FolderCheck>().input(z.object({ path })),
}
