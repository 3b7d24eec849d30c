import { Trash2 } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import { agentDefaults } from '../../protocol/agent-defaults.ts'
import type { Agent, AgentSettings, Channel } from '../../protocol/model.ts'
import { FolderField, useFolder } from '../folders/folder-field.tsx'
import { HostField, useHostChoice } from '../folders/host-field.tsx'
import { ProposalFields, useProposal } from '../folders/proposal-fields.tsx'
import { useAgents, useOthers, useRights, useWorkspace } from '../state/context.ts'
import { Button } from '../ui/button.tsx'
import { changed } from '../ui/changed.ts'
import { FieldGroup, TextField, verbatim } from '../ui/field.tsx'
import { useStoppingAction } from '../ui/hooks.ts'
import { FormSheet } from '../ui/sheet.tsx'
import { Caveats } from './caveats.tsx'
import { HandleField, useHandle } from './handle-field.tsx'
import { NoMachine } from './no-machine.tsx'
import { ProviderChoice, useProviders } from './provider-choice.tsx'
import { MemoryFields, OptionalFields, PermissionFields } from './settings-fields.tsx'
import { FollowUpFields, PeersField, SharingFields } from './together-fields.tsx'
import { ToolFields } from './tool-fields.tsx'
import { useRemoval } from './use-removal.ts'

/** Adds an agent to a channel or, given one, edits its settings. */
export function AgentSheet({ channel, agent, onClose }: { channel: Channel; agent?: Agent; onClose(): void }) {
  const { t } = useTranslation()
  const { api, drafts } = useWorkspace()
  const first = useAgents(channel.id).length === 0
  const machine = useHostChoice()
  const host = agent?.hostId ?? machine.host?.id
  const others = useOthers()
  const providers = useProviders({ fixed: agent?.provider, acp: true, hostId: host })
  const status = providers.chosen
  const folder = useFolder(channel.repo, { host })
  const choice = useHandle(channel.id, status?.id, host)
  const may = useRights(channel.id)
  const remove = useRemoval()
  const [entered, setEntered] = useState<AgentSettings>(agent ?? agentDefaults)
  const acp = (agent?.provider ?? status?.id) === 'acp'
  // What was entered for another provider does not go with this one.
  const settings: AgentSettings = {
    ...entered,
    ...(acp ? { permissions: 'ask', billing: 'auto', peers: false } : { command: null }),
  }
  const onChange = (change: Partial<AgentSettings>) => setEntered({ ...entered, ...change })
  const moves = folder.path !== undefined && folder.path !== channel.repo
  const proposal = useProposal(moves ? folder : {}, channel)

  const action = useStoppingAction(async (stopRuns) => {
    const { permissions, memory, model, instructions, billing, command, tools, peers, followUps, openOutput } = settings
    const answerers = settings.answerers.filter((id) => others.some((person) => person.id === id))
    const values = {
      permissions,
      unattended: settings.unattended && permissions === 'sandbox',
      memory,
      model,
      instructions,
      billing,
      command,
      tools,
      peers,
      followUps,
      answerers,
      openOutput,
    }
    await proposal.save()
    if (moves) await api.channels.update({ ...proposal.values, channel: channel.id, repo: folder.path, host, stopRuns })
    if (agent)
      await api.agents.update({ ...changed(agent, values), channel: channel.id, handle: agent.handle, stopRuns })
    else if (status)
      await api.agents.add({ ...values, channel: channel.id, handle: choice.handle, provider: status.id, host })
    onClose()
    // After the closing sheet has handed back its focus, which the composer then takes.
    if (first) setTimeout(() => drafts.append({ channelId: channel.id, threadId: null }, `@${choice.handle} `))
  })
  const complete = status?.levels.includes(settings.permissions) && (folder.path || !may.manage) && choice.valid
  const fields = { settings, status, onChange }

  return (
    <FormSheet
      title={agent ? t('agent.settings', { handle: agent.handle }) : t('agent.addTitle')}
      subtitle={t(agent ? 'agent.editSubtitle' : 'agent.addSubtitle', { channel: channel.name })}
      submit={agent ? t('save') : t('agent.submit')}
      ready={Boolean(agent || complete)}
      warning={moves && channel.repo !== null && t('folder.moveWarning')}
      aside={
        agent && (
          <Button variant="ghost" icon={Trash2} className="px-2.5!" onClick={() => remove(agent)}>
            {t('agent.remove')}
          </Button>
        )
      }
      action={action}
      onClose={onClose}
    >
      {!agent && !host && <NoMachine />}
      {!agent && <HostField choice={machine} />}
      {!agent && host && (
        <FieldGroup label={t('providers.label')}>
          <ProviderChoice providers={providers} />
        </FieldGroup>
      )}
      {acp && (
        <TextField
          {...verbatim}
          label={t('agent.command')}
          hint={t(status?.state === 'ready' ? 'agent.commandDefault' : 'agent.commandHint')}
          placeholder="opencode acp"
          className="font-mono"
          value={settings.command ?? ''}
          onChange={({ target }) => onChange({ command: target.value })}
        />
      )}
      <Caveats caveats={status?.caveats} />
      {!agent && providers.host && (
        <>
          <HandleField choice={choice} />
          {may.manage && <FolderField folder={folder} hint={t('folder.shared')} />}
          <ProposalFields proposal={proposal} />
        </>
      )}
      {(agent || providers.host) && (
        <>
          <PermissionFields {...fields} />
          <MemoryFields {...fields} />
          {!channel.room && <PeersField {...fields} enforced={!acp} />}
          <FollowUpFields {...fields} />
          <SharingFields {...fields} channel={channel} />
          <OptionalFields {...fields} />
          <ToolFields tools={settings.tools} onChange={(tools) => onChange({ tools })} />
        </>
      )}
    </FormSheet>
  )
}
