import type { HostCommands, HubCalls } from '../protocol/link.ts'
import { ProblemError } from '../protocol/problem.ts'
import { projectsIn } from './machine.ts'
import { scriptedVillage } from './village.ts'

/** The host of the demo in `root`: it works on the samples alone, and a push is as far as a change is meant to go. */
export const confine = (commands: HostCommands, root: string, hub: HubCalls): HostCommands => ({
  ...commands,
  ...scriptedVillage(root, hub, commands),

  async checkFolder(order) {
    const found = await commands.checkFolder(order)
    if (!found.root.startsWith(`${projectsIn(root)}/`))
      throw new ProblemError('demoFolder', { folder: projectsIn(root) })
    return found
  },

  // The check is the sample's own, so it need not wait for a click on a machine with no sandbox.
  runCheck: (order) => commands.runCheck({ ...order, agreed: true }),

  async publish(order) {
    const publication = await commands.publish(order)
    return publication.problem?.code === 'forgeUnknown' ? { ...publication, problem: null } : publication
  },
})
