import { ProblemError } from '../../protocol/problem.ts'
import type { SettableTool, ToolAction } from '../../protocol/tool-policy.ts'
import type { ToolCall } from '../../protocol/tools.ts'
import { authorize, type PersonPrincipal } from '../access.ts'
import { addMember, createChannel, updateChannel } from '../channels/manage.ts'
import { listAgents } from '../records/agents.ts'
import { channelFor, getChannel, readableChannels } from '../records/channels.ts'
import { findPerson, listPeople } from '../records/people.ts'
import { getRun, selectRuns } from '../records/runs.ts'
import { dataLine, untrustedBlock } from '../runs/context.ts'
import { searchFor } from '../search/search.ts'
import type { Caller } from './caller.ts'

async function mergeAction({ hub, run }: Caller, wanted: number | undefined): Promise<ToolAction> {
  const inChannel = await selectRuns(hub.store.db, (query) => query.where('channelId', '=', run.channelId))
  const opener = inChannel.findLast(({ taskId, publication }) => {
    const number = publication?.pullRequest?.number
    return number !== undefined && (wanted === undefined ? taskId === run.taskId : number === wanted)
  })
  const opened = opener?.publication?.pullRequest
  if (!opened) throw new ProblemError('noSuchPullRequest')
  const { number, url, state, head } = await hub.hosts
    .commands(opener.hostId)
    .pullRequest({ taskId: opener.taskId, number: opened.number })
  if (state !== 'open') throw new ProblemError('pullRequestEnded', { number, state })
  return { tool: 'pull_request_merge', runId: opener.id, number, url, commit: head }
}

/** The one exact action that a call asks for. */
export async function actionOf(caller: Caller, call: ToolCall & { name: SettableTool }): Promise<ToolAction> {
  if (call.name === 'pull_request_merge') return mergeAction(caller, call.input.number)
  if (call.name !== 'channel_invite') return { tool: call.name, ...call.input } as ToolAction
  const { id, name } = await findPerson(caller.hub.store.db, call.input.name)
  return { tool: call.name, personId: id, name }
}

/**
 * Carries an action out in the run's channel, and says what came of it.
 * It reads with the run's rights, since a reply may follow, and changes things with the person's.
 */
export async function perform({ hub, run, principal }: Caller, person: PersonPrincipal, action: ToolAction) {
  const { db, write } = hub.store
  const channel = await getChannel(db, run.channelId)
  switch (action.tool) {
    case 'search': {
      const { hits } = await searchFor(db, principal, { ...action, kind: 'message' })
      const names = new Map((await readableChannels(db, principal)).map(({ id, name }) => [id, name]))
      const lines = hits.map(({ id, channelId, author, excerpt }) =>
        dataLine({ id, channel: names.get(channelId ?? ''), author, excerpt }),
      )
      return untrustedBlock('Matching messages, newest first.', lines)
    }
    case 'channel_members': {
      const people = (await listPeople(db)).filter(({ id }) => channel.memberIds.includes(id))
      const agents = await listAgents(db, channel.id)
      const members = [
        ...people.map(({ name }) => ({ person: name })),
        ...agents.map(({ handle, provider }) => ({ agent: handle, provider })),
      ]
      return untrustedBlock("This channel's members.", members.map(dataLine))
    }
    case 'channel_set_topic':
      await write((tx) => updateChannel(hub, tx, person, { channel: channel.id, topic: action.topic }))
      return 'The topic is set.'
    case 'channel_create': {
      const { repo, repoBy, keepLocal, base, branchName, draft } = channel
      await write((tx) =>
        createChannel(tx, person, {
          name: action.name,
          topic: action.topic,
          repo,
          repoBy,
          keepLocal,
          base,
          branchName,
          draft,
          private: channel.private,
        }),
      )
      return `Created #${action.name}.`
    }
    case 'channel_invite':
      await write((tx) => addMember(tx, person, channel.id, action.personId))
      return `${dataLine(action.name)} is a member now.`
    case 'pull_request_merge': {
      const { hostId, ownerId, taskId } = await getRun(db, action.runId)
      await channelFor(db, person, 'post', channel.id)
      // The merge uses the sign-in of the host that opened the pull request.
      authorize(person, { to: 'control', ownerId })
      const [host, pull] = [hub.hosts.commands(hostId), { taskId, number: action.number }]
      await host.merge({ ...pull, commit: action.commit })
      if ((await host.pullRequest(pull)).state === 'open')
        return `Pull request #${action.number} is in the merge queue.`
      return `Merged pull request #${action.number} at ${action.commit}.`
    }
  }
}
