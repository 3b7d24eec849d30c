import type { OwnSetupCommands } from '../../protocol/link.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Gate } from '../approvals/gate.ts'
import { proposeCheck } from '../checks/propose.ts'
import { checkFolder } from '../git/folders.ts'
import { lookAtCheckout } from '../git/proposal.ts'
import { choicesFor, saveChoices } from '../git/repository-choices.ts'
import type { HostOptions } from '../options.ts'
import type { Sessions } from '../sessions/session.ts'

type Options = Pick<HostOptions, 'privateDir' | 'env' | 'remote'>

/** Only the hub on this machine is believed when it says that the owner trusts a repository, or shares a file of it. */
export function proposalCommands(
  { privateDir, env, remote }: Options,
  gate: Pick<Gate, 'folder'>,
): Omit<OwnSetupCommands, 'listChoices'> {
  async function propose({ path }: { path: string }) {
    const checked = await checkFolder(await gate.folder(path), env)
    const { files, ...found } = await lookAtCheckout(checked, env)
    const { trusted, included } = choicesFor(privateDir, checked.root)
    const checkCommand = proposeCheck(checked.folder, checked.root)
    const proposal = {
      ...found,
      checkCommand,
      root: checked.root,
      trusted,
      included,
      files: [...new Set([...included, ...files])],
    }
    return remote ? { ...proposal, files: [], included: [], needingTrust: [] } : proposal
  }
  return {
    propose,
    async acceptProposal({ path, trusted, included }) {
      if (remote) throw new ProblemError('chosenOnMachine')
      const { root, files } = await propose({ path })
      const unknown = included?.find((file) => !files.includes(file))
      if (unknown !== undefined) throw new ProblemError('fileNotProposed', { path: unknown })
      saveChoices(privateDir, root, { ...(trusted !== undefined && { trusted }), ...(included && { included }) })
    },
  }
}

export const ownSetupCommands = (options: Options, gate: Gate, sessions: Sessions): OwnSetupCommands => ({
  ...proposalCommands(options, gate),
  listChoices: async ({ source, provider, billing }) =>
    sessions.listChoices(provider, billing, await checkFolder((await gate.source(source)).folder, options.env)),
})
