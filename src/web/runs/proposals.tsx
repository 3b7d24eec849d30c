import { Check, GitMerge, Hash, Search, TextCursorInput, UserPlus, Users } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Run } from '../../protocol/model.ts'
import type { Proposal, ToolAction } from '../../protocol/tool-policy.ts'
import { useLive, useRights, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { ExternalLink } from '../ui/external-link.tsx'
import { useAction } from '../ui/hooks.ts'
import { ProblemNote } from '../ui/problem.tsx'
import { visible } from '../ui/visible.ts'

const icons = {
  search: Search,
  channel_members: Users,
  channel_set_topic: TextCursorInput,
  channel_create: Hash,
  channel_invite: UserPlus,
  pull_request_merge: GitMerge,
}

/** All that an action would do, in words. */
function useWording(action: ToolAction): [what: string, detail?: string] {
  const { t } = useTranslation()
  switch (action.tool) {
    case 'search':
      return [
        t(action.channel ? 'proposal.searchIn' : 'proposal.search', { channel: action.channel ?? '' }),
        action.text,
      ]
    case 'channel_members':
      return [t('proposal.members')]
    case 'channel_set_topic':
      return [t(action.topic ? 'proposal.topic' : 'proposal.clearTopic'), action.topic]
    case 'channel_create':
      return [t('proposal.create', { name: action.name }), action.topic]
    case 'channel_invite':
      return [t('proposal.invite', { name: action.name })]
    case 'pull_request_merge':
      return [t('proposal.merge', { number: action.number }), t('proposal.commit', { commit: action.commit })]
  }
}

function ProposalRow({ run, proposal: { id, action, doneBy } }: { run: Run; proposal: Proposal }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [what, detail] = useWording(action)
  const may = useRights(run.channelId)
  // A merge uses the sign-in of whoever opened the pull request. If that run is not loaded, the hub decides.
  const otherOwner = useLive(({ runs, people, me }) => {
    const ownerId = action.tool === 'pull_request_merge' && runs.find(({ id }) => id === action.runId)?.ownerId
    return people.find(({ id }) => id === ownerId && id !== me.id)?.name
  })
  const barred = !may.post ? t('proposal.membersOnly') : otherOwner && t('proposal.ownerOnly', { name: otherOwner })
  const act = useAction(() => api.runs.act({ id: run.id, proposal: id }))
  const Icon = icons[action.tool]
  return (
    <li className="space-y-2 p-2.5 pr-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-press text-soft">
          <Icon className="size-4.5" />
        </span>
        <div className="wrap-anywhere min-w-0 flex-1 basis-32">
          <p className="font-semibold text-sm leading-4.5">
            {action.tool === 'pull_request_merge' ? (
              <ExternalLink href={action.url} className="rounded hover:underline">
                {what}
              </ExternalLink>
            ) : (
              visible(what)
            )}
          </p>
          {detail && <p className="whitespace-pre-wrap text-soft text-xs">{visible(detail)}</p>}
          {barred && !doneBy && <p className="text-faint text-xs">{barred}</p>}
        </div>
        {doneBy ? (
          <p className="flex items-center gap-1 text-accent text-xs">
            <Check className="size-3.5" />
            {t('proposal.done', { name: doneBy })}
          </p>
        ) : (
          <Button size="sm" disabled={Boolean(barred)} busy={act.busy} onClick={() => act.run()}>
            {t(`proposal.act.${action.tool}`)}
          </Button>
        )}
      </div>
      {act.problem && <ProblemNote problem={act.problem} />}
    </li>
  )
}

/** The actions that an agent was refused, each for a person to carry out. */
export function Proposals({ run }: { run: Run }) {
  const { t } = useTranslation()
  const title = t('proposal.title', { handle: run.handle })
  return (
    <section
      aria-label={title}
      className="mt-2 mb-1 max-w-160 overflow-hidden rounded-xl border border-line-strong bg-raised shadow-card"
    >
      <h3 className="border-b bg-sunken px-3 py-1.5 font-medium text-faint text-xs">{title}</h3>
      <ul className="divide-y">
        {run.proposals.map((proposal) => (
          <ProposalRow key={proposal.id} run={run} proposal={proposal} />
        ))}
      </ul>
    </section>
  )
}
