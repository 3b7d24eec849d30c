export const teamProblems = {
  nameTaken: 'The name "{{name}}" is taken by a person, an invitation or an agent, present or past. Pick another.',
  alreadyInvited: '{{name}} already has an open invitation. Pick another name, or withdraw that invitation first.',
  noSuchDevice: 'You have no device or token {{id}}. "thorp device list" lists them.',
  noSuchInvitation: 'There is no open invitation {{id}}. It may have been used or have expired.',
  noSuchHost: 'There is no machine "{{name}}" that you can use. "thorp host list" lists them.',
  hasMachine: '{{name}} has a machine, so nobody else can sign in for them. They can run "thorp open" on that machine.',
  lockedOut:
    '{{name}} was signed in again with a link from {{by}}, and cannot read this channel for now. Check with {{name}} that it was really them, then add them back.',
  letBackIn: '{{by}} let {{name}} back in.',
  backAfterWait: '{{name}} is back in after the wait, as no member was left to let them in.',
  backByCode: '{{name}} is back in with their recovery code.',
  wrongRecoveryCode:
    'That code opens none of your channels. Use the code that you had before an admin’s link signed you in again.',
  notLockedOut: 'You are not locked out of any channel, so your recovery code was not used.',
  ownerStays: "A channel's owner cannot be removed from it. Hand the channel to another member first.",
  ownerNotMember: '{{name}} is not a member of this channel. Add them first.',
  lastMember: 'You are the last member of this channel. Add somebody to take it over, or archive it.',
  newOwner: 'The owner of this channel is now {{name}}.',
  machineToken:
    'That token belongs to the machine {{name}}, and can only be revoked with it. To revoke both: thorp host revoke {{id}}',
  localHostStays: "The hub's own machine cannot be revoked. Start the hub with THORP_LOCAL_HOST=off instead.",
  hostRevoked: 'That machine was revoked. Its work stays on its branches there.',
  machineRevoked: 'The hub at {{url}} no longer knows this machine. Join with a new link, or run "thorp leave".',
  stoppedByRevocation: '@{{handle}} was stopped because a person or a machine that it depends on lost access.',
  hostAway: 'Its machine is not connected. Answer it there, or here once the machine is back.',
  viewOnly: 'This session was shared with you to view. Only its owner can act on it.',
  runNotShared: "A channel's run is seen by that channel's members, and cannot be shared beyond them.",
  handedUnpushed: 'The earlier work is on another machine and was not pushed, so this run starts without it.',

  folderUnmapped:
    'The machine {{name}} has no approved clone for #{{channel}}. Its owner must run this on that machine: thorp host allow --repo {{channel}}=DIR',
  folderUnapproved:
    'That folder is not approved on the machine {{name}}. Its owner must run this on that machine: thorp host allow --repo CHANNEL=DIR',
  setupUnapproved:
    'The setup command of #{{channel}} is not approved on the machine {{name}}. Its owner must review it, then run this on that machine: thorp host allow --setup {{channel}}',
  commandUnapproved:
    'This command is not approved on the machine {{name}}. Its owner must run this on that machine: thorp host allow --command LINE',
  askerUntrusted:
    'The machine {{name}} does not trust one of the people whose messages led to this mention. Mention the agent again.',
  terminalsOff:
    'The machine {{name}} does not let the hub type into its sessions. Its owner must run this on that machine: thorp host allow --terminals',
  summariesOff:
    'The machine {{name}} does not share its own sessions with this hub. Run "thorp open --solo" there to see them.',
  approvalsUnreadable: 'Thorp cannot read {{file}}. Fix or remove it, then approve your folders again.',

  upgradeHost:
    'This machine runs Thorp {{host}}, which is too old for its hub ({{hub}}). Upgrade Thorp on the machine.',
  upgradeHub: 'The hub runs Thorp {{hub}}, which is too old for this machine ({{host}}). Upgrade Thorp on the hub.',
  linkUnreadable:
    'The hub or the machine sent something that the other cannot read. Run the same version of Thorp on both.',
  linkUnknownCall: 'Hub and machine run different versions of Thorp, and one lacks {{name}}. Upgrade the older one.',
  hubUnreachable: 'The hub at {{url}} cannot be reached. Check the address and your network.',
  proxyTooLarge: 'The proxy in front of Thorp refused this as too large. Ask whoever runs the hub to raise its limit.',
  demoOnOwnMachine:
    'The demo opens only on the machine that runs it, and this Thorp has a public address. Run "thorp demo" on your own machine.',
  joinBadLink: 'That is not a sign-in link. Use the whole link of your invitation, or one from "Connect a machine".',
  joinInsecure: 'A hub on another machine must be reached by https, not by {{url}}.',
  joinedAlready: 'This machine has joined {{url}}. Run "thorp leave" first, or use another THORP_HOME.',
  notJoined: 'This machine has not joined a hub.',

  badPublicUrl: 'THORP_PUBLIC_URL must be an https address with no path, such as https://thorp.example.com.',
  badListen: 'THORP_LISTEN must be an address and a port of this machine, such as 0.0.0.0:443, not "{{value}}".',
  listenUnprotected:
    'To listen beyond loopback, set THORP_PUBLIC_URL, and either THORP_TLS_CERT and THORP_TLS_KEY or THORP_BEHIND_PROXY=on.',
  cannotListen: 'Thorp cannot listen on {{address}}, port {{port}}. Check THORP_PORT and THORP_LISTEN.',
  badCertificate: 'Thorp cannot use the certificate and key that THORP_TLS_CERT and THORP_TLS_KEY name.',
  badSwitch: '{{name}} must be on or off, not "{{value}}".',
} as const
