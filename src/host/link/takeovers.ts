import type { HostCommands } from '../../protocol/link.ts'
import { createLocks } from '../../protocol/locks.ts'
import { ProblemError } from '../../protocol/problem.ts'
import type { Conversations } from '../approvals/conversations.ts'
import type { Gate } from '../approvals/gate.ts'
import type { Env } from '../environment/child-env.ts'
import { createDetection } from '../providers/detection.ts'
import { providers } from '../providers/index.ts'
import type { Roster } from '../roster/roster.ts'
import { agentEnv } from '../sessions/plan-launch.ts'
import type { Tasks } from '../tasks/tasks.ts'

interface Parts {
  gate: Gate
  tasks: Tasks
  roster: Roster
  personal: ReturnType<Roster['serve']>
  conversations: Conversations
  /** Thorp's own environment. */
  env: Env
}

type Commands = Pick<HostCommands, 'takeOver' | 'endTakeover' | 'previewAdoption' | 'adopt'>

/** Passes a task to a person and back, and makes one of a person's own session. */
export function takeoverCommands({ gate, tasks, roster, personal, conversations, env }: Parts): Commands {
  // A hub that was restarted may end a take-over whose terminal is still on its way.
  const locks = createLocks()

  return {
    takeOver: ({ takeoverId, session, ...order }) =>
      locks(takeoverId, async () => {
        if (session?.spec) gate.spec(session.spec, [])
        const source = await gate.source(order.source)
        const workspace = await tasks.prepareForPerson({ ...order, runId: takeoverId, source })
        if (!session || roster.isLive(session.id)) return workspace
        const { id, provider } = session
        const inTask = { takeoverId, place: workspace, spec: session.spec && { ...session.spec, resume: undefined } }
        await personal.startInTask({
          id,
          provider,
          cwd: workspace.cwd,
          mode: 'own',
          resume: session.spec?.resume,
          inTask,
        })
        return workspace
      }),

    endTakeover: ({ takeoverId }) =>
      locks(takeoverId, async () => {
        const last = await roster.endTakeover(takeoverId)
        if (last) conversations.add(last)
        return last
      }),

    async previewAdoption({ source, cwd }) {
      return (await tasks.readAdoption(await gate.source(source), cwd)).adoption
    },

    async adopt({ cwd, state, title, provider, providerSessionId, ...order }) {
      const source = await gate.source(order.source)
      const { adoption, work } = await tasks.readAdoption(source, cwd)
      if (state && state !== adoption.state) throw new ProblemError('adoptChanged')
      const workspace = await tasks.prepare({ ...order, source, adopted: work })
      let fork: string | null = null
      try {
        const { cli } = await createDetection(env).choose(provider, 'auto', await agentEnv(env, workspace))
        if (providerSessionId) fork = (await providers[provider].fork?.(cli, providerSessionId, workspace)) ?? null
      } catch (error) {
        await tasks.discardCopy(workspace.worktree)
        throw error
      }
      if (fork) conversations.add(fork)
      const saved = await tasks.commands.save({ runId: order.runId, title })
      return { workspace, saved, title: title || adoption.title, providerSessionId: fork }
    },
  }
}
