// What each route answers an outsider (signed in, but not in the channel), a member and the owner, in the order of
// the walk. The channel is private, and the owner has the hub, the channel, its agent and the only machine.
const ok = 'ok'
const all = [ok, ok, ok]
const members = ['noSuchChannel', ok, ok]
const channelOwner = ['noSuchChannel', 'forbidden', ok]
const owner = ['forbidden', 'forbidden', ok]
const ownMachine = ['hostMissing', 'hostMissing', ok]
const ownSession = ['noSuchSession', 'noSuchSession', ok]
/** Those who pass the check of their rights are refused for this other cause. */
const until = (cause, outcomes) => outcomes.map((outcome) => (outcome === ok ? cause : outcome))

/** `it` is the fixture, and `who` the caller's name. */
export const routes = (it, who) => {
  const { channel, handle, run, message, session, request, failure, repo } = it
  const seat = { channel, handle }
  return {
    'system.status': [{}, all],
    'system.reload': [{}, owner],
    'auth.link': [{}, all],
    'auth.redeem': [{ code: 'made-up' }, until('linkExpired', all)],
    'auth.join': [{ code: 'made-up', name: 'x', link: it.link, version: '1' }, until('linkExpired', all)],
    'people.list': [{}, all],
    'people.rename': [{ name: who }, all],
    'people.invite': [{ name: 'guest' }, owner],
    'people.invitations': [{}, owner],
    'people.withdraw': [{ id: it.invitation }, owner],
    'people.setRole': [{ person: 'spare', role: 'member' }, owner],
    'people.recovery': [{}, all],
    'people.createRecoveryCode': [{}, all],
    'people.recover': [{ code: 'made-up' }, until('notLockedOut', all)],
    'devices.list': [{}, all],
    'devices.createToken': [{ name: 'script' }, all],
    'devices.revoke': [{ id: it.device }, ['noSuchDevice', 'noSuchDevice', ok]],
    'hosts.list': [{}, all],
    'hosts.detect': [{ host: it.host }, ['noSuchHost', 'noSuchHost', ok]],
    'hosts.listFolders': [{}, ownMachine],
    'hosts.checkFolder': [{ path: repo }, ownMachine],
    'hosts.revoke': [{ host: it.spareHost }, owner],
    'push.status': [{}, all],
    'push.subscribe': [it.subscription, until('pushServiceUnknown', all)],
    'push.unsubscribe': [{}, all],
    'push.test': [{}, until('pushOff', all)],
    'push.addressed': [{}, all],

    'channels.list': [{}, all],
    'channels.create': [{ name: `of-${who}`, private: true }, all],
    'channels.update': [{ channel, wakeLimit: 2 }, channelOwner],
    'channels.addMember': [{ channel, person: 'spare' }, members],
    'channels.removeMember': [{ channel, person: 'spare' }, channelOwner],
    'channels.folder': [{ channel }, ['noSuchChannel', 'hostMissing', ok]],
    'channels.markRead': [{ channel, seq: 1 }, members],
    'agents.list': [{ channel }, members],
    'agents.handles': [{}, all],
    'agents.nextHandles': [{}, all],
    'agents.add': [{ channel, provider: 'claude' }, ['noSuchChannel', 'hostMissing', ok]],
    'agents.update': [{ ...seat, followUps: 1 }, channelOwner],
    'agents.remove': [{ channel, handle: 'claude' }, channelOwner],
    'agents.startFresh': [seat, members],
    'agents.history': [{ handle }, ['noSuchHandle', ok, ok]],
    'agents.warm': [seat, members],
    'messages.post': [{ channel, text: 'hush' }, members],
    'messages.get': [{ id: message }, members],
    'messages.edit': [{ id: message, text: 'hush again' }, channelOwner],
    'messages.delete': [{ id: message }, channelOwner],
    'messages.list': [{ channel }, members],
    'search.find': [{ text: 'hush' }, all],
    'doctor.check': [{ channel }, members],
    'usage.report': [{}, all],
    'usage.session': [{ id: session }, ownSession],
    'storage.list': [{}, all],
    'storage.clean': [{ paths: [] }, all],
    'usage.channel': [{ channel }, members],

    'tasks.list': [{}, all],
    'tasks.get': [{ id: it.task }, members],
    'tasks.conversation': [{ id: it.task }, members],
    'tasks.diff': [{ id: it.task }, members],
    'tasks.withdraw': [{ id: it.task, grant: 'made-up' }, until('noSuchGrant', members)],
    'tasks.publish': [{ id: it.task }, channelOwner],
    'runs.list': [{}, all],
    'runs.get': [{ id: run }, members],
    'runs.transcript': [{ id: run }, members],
    'runs.given': [{ id: run }, members],
    'runs.wait': [{ id: run }, members],
    'runs.stop': [{ id: run }, members],
    'runs.interrupt': [{ id: run }, members],
    'runs.retry': [{ id: run }, until('cannotRetry', members)],
    'runs.act': [{ id: run, proposal: 'made-up' }, until('noSuchProposal', members)],
    'runs.publish': [{ id: run }, channelOwner],
    'runs.diff': [{ id: run }, members],
    'pulls.get': [{ id: run }, until('runWithoutPull', members)],
    'pulls.refresh': [{ id: run }, until('runWithoutPull', members)],
    'pulls.handOver': [{ id: run }, until('runWithoutPull', members)],
    'pulls.comment': [{ id: run, comments: [{ path: 'hush.txt', line: 1, text: 'hush' }] }, members],
    'pulls.mergeMethods': [{ id: run }, until('runWithoutPull', channelOwner)],
    'pulls.merge': [{ id: run, commit: '1234567' }, until('runWithoutPull', channelOwner)],
    'desk.list': [{}, all],
    'desk.answer': [{ id: request, answer: { type: 'deny' } }, owner],
    'desk.dismiss': [{ id: failure }, owner],
    'rooms.stop': [{ channel }, members],
    'rooms.resume': [{ channel }, members],

    'sessions.list': [{ all: true }, all],
    'sessions.get': [{ id: session }, ownSession],
    'sessions.create': [{ folder: repo, provider: 'acp' }, until('noTerminalUi', ownMachine)],
    'sessions.send': [{ id: session, text: '' }, until('emptyMessage', ownSession)],
    'sessions.resend': [{ id: session, message: 'none' }, until('noSuchUndelivered', ownSession)],
    'sessions.dismiss': [{ id: session, message: 'none' }, until('noSuchUndelivered', ownSession)],
    'sessions.interrupt': [{ id: session }, until('terminalIdle', ownSession)],
    'sessions.resume': [{ id: session }, until('terminalLive', ownSession)],
    'sessions.hide': [{ id: session }, ownSession],
    'sessions.share': [{ id: session, people: [] }, ownSession],
    'sessions.markSeen': [{ ids: [session] }, ownSession],
    'sessions.history': [{ id: session }, ownSession],
    'sessions.changes': [{ id: session }, ownSession],
    'sessions.past': [{}, ownMachine],
    'sessions.stop': [{ id: session }, ownSession],
    'projects.list': [{}, all],
    'projects.update': [{ id: it.project, name: 'hush project' }, ['noSuchProject', 'noSuchProject', ok]],
    'spaces.list': [{}, all],
    'spaces.create': [{ name: 'new' }, all],
    'spaces.update': [{ id: it.space, position: 1 }, ['noSuchSpace', 'noSuchSpace', ok]],
    'spaces.delete': [{ id: it.space }, ['noSuchSpace', 'noSuchSpace', ok]],

    'people.revoke': [{ person: 'spare' }, owner],
    'system.demo': [{}, owner],
    'system.down': [{}, owner],
  }
}

/** Who gets each kind of change about the owner's channel, sessions and desk. */
export const events = {
  outsider: ['person', 'host', 'host-removed'],
  member: ['channel', 'agent', 'agent-removed', 'message', 'task', 'run', 'request', 'request-closed'],
  owner: ['unread', 'buddy', 'buddy-removed', 'project', 'space', 'space-removed'],
  nobody: ['access'],
}
