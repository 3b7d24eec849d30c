import type { Host } from '../../protocol/model.ts'
import type { Project } from '../../protocol/village.ts'

/** The nearest folder above a project that none of its namesakes has at that height, or else its machine. */
function markOf(project: Project, namesakes: Project[], hosts: Host[]): string {
  const above = ({ path }: Project) => path.split('/').reverse().slice(1)
  const machine = hosts.find(({ id }) => id === project.hostId)?.name
  if (machine && namesakes.every(({ hostId }) => hostId !== project.hostId)) return machine
  const folder = above(project).find((name, i) => name && namesakes.every((other) => above(other)[i] !== name))
  return folder ?? project.path
}

/** A project's name, with what tells it apart from others of that name: "shop (work)". */
export function projectName(project: Project, { projects, hosts }: { projects: Project[]; hosts: Host[] }): string {
  const namesakes = projects.filter(({ id, name }) => name === project.name && id !== project.id)
  return namesakes.length > 0 ? `${project.name} (${markOf(project, namesakes, hosts)})` : project.name
}
