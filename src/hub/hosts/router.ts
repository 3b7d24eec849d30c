import { api } from '../api.ts'

const onMyHost = api.use(({ context: { hub, me }, next }) => {
  const { id } = hub.hosts.of(me.id)
  return next({ context: { hostId: id, host: hub.hosts.commands(id) } })
})

export const hosts = {
  detect: onMyHost.hosts.detect.handler(({ context: { hub, hostId } }) => hub.hosts.detect(hostId)),
  listFolders: onMyHost.hosts.listFolders.handler(({ input, context: { host } }) => host.listFolders(input)),
  checkFolder: onMyHost.hosts.checkFolder.handler(({ input, context: { host } }) => host.checkFolder(input)),
}
