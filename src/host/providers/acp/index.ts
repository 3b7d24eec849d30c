import { join } from 'node:path'
import { levelOf } from '../../../protocol/policy.ts'
import { ProblemError } from '../../../protocol/problem.ts'
import { levelsOf } from '../../../protocol/provider.ts'
import { directToLoopback } from '../../environment/proxy.ts'
import type { Provider } from '../provider.ts'
import { converse } from './conversation.ts'
import { product } from './product.ts'

export const acp: Provider = {
  ...product,
  converse,
  async plan({ launch: { policy, place, brief, model, resume }, cli, dist }) {
    const level = levelOf(policy)
    if (!levelsOf('acp').includes(level)) throw new ProblemError('acpLevel', { level })
    return {
      command: process.execPath,
      args: [join(dist, 'acp-bridge.js'), cli.path, ...(cli.args ?? [])],
      env: { ...cli.env, ...directToLoopback(cli.env) },
      files: {},
      setup: { brief: resume ? '' : brief, model, resume, worktree: place.worktree, cwd: place.cwd },
    }
  },
}
