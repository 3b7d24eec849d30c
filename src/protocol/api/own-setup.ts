import * as z from 'zod'
import { Acceptance, Choices, ProjectProposal, SetupItem } from '../own-setup-shapes.ts'
import { channel, handle, id } from '../schemas.ts'
import { call, host } from './call.ts'

const path = z.string().min(1).max(4096)

export const setup = {
  /** Looks at a folder for its lock files, submodules, ignored files, hooks and servers. */
  propose: call(ProjectProposal).input(z.object({ path, host })),
  /**
   * Records whether the repository is trusted, and which of the proposed files are copied. The setup command is set on
   * the channel instead.
   */
  accept: call(z.null()).input(Acceptance.extend({ path, host })),
  /** The skills and models of one of the caller's agents. */
  choices: call(Choices).input(z.object({ channel, handle })),
  /** What one of the caller's runs loaded and left out. */
  loaded: call(z.array(SetupItem)).input(z.object({ id })),
}
