import { ArrowDown, ArrowUp, CircleDashed, Ellipsis, Fence, Pencil, Plus, Trash2 } from 'lucide-react'
import type { ComponentProps } from 'react'
import { useTranslation } from 'react-i18next'
import type { Project, Space } from '../../../protocol/village.ts'
import { useNewSession } from '../../sessions/use-new-session.tsx'
import { useLive, useWorkspace } from '../../state/context.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { useAction } from '../../ui/hooks.ts'
import { Menu } from '../../ui/menu.tsx'
import { useProblemToast } from '../../ui/toast.tsx'
import { useConfirm } from '../../ui/use-confirm.tsx'
import { useNaming } from '../../ui/use-naming.tsx'

function Options({ label, ...menu }: Pick<ComponentProps<typeof Menu>, 'items' | 'options'> & { label: string }) {
  return <Menu align="end" trigger={<IconButton label={label} icon={Ellipsis} />} {...menu} />
}

export function NewSpaceButton() {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const askName = useNaming()
  const create = () =>
    askName({
      title: t('space.new'),
      hint: t('space.hint'),
      submit: t('space.create'),
      save: (name) => api.spaces.create({ name }),
    })
  return (
    <Button size="sm" variant="ghost" icon={Plus} onClick={create}>
      {t('space.new')}
    </Button>
  )
}

/** `spaces` are in the list's order. */
export function SpaceMenu({ space, spaces }: { space: Space; spaces: Space[] }) {
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [askName, confirm] = [useNaming(), useConfirm()]
  const { id, name } = space
  const index = spaces.indexOf(space)
  const move = useAction((by: number) => api.spaces.update({ id, position: index + by }), useProblemToast())
  const rename = () =>
    askName({ title: t('space.rename'), current: name, save: (name) => api.spaces.update({ id, name }) })
  const remove = () =>
    confirm({
      title: t('space.deleteTitle', { name }),
      text: t('space.deleteText'),
      submit: t('space.delete'),
      danger: true,
      act: () => api.spaces.delete({ id }),
    })
  const items = [
    { icon: Pencil, label: t('space.rename'), onPick: rename },
    index > 0 && { icon: ArrowUp, label: t('space.up'), onPick: () => move.run(-1) },
    index < spaces.length - 1 && { icon: ArrowDown, label: t('space.down'), onPick: () => move.run(1) },
    { icon: Trash2, label: t('space.delete'), danger: true, onPick: remove },
  ]
  return <Options label={t('space.menu', { name })} items={items.flatMap((item) => item || [])} />
}

export function ProjectMenu({ project, spaces }: { project: Project; spaces: Space[] }) {
  const { id, name, spaceId } = project
  const { t } = useTranslation()
  const { api } = useWorkspace()
  const [askName, confirm, newSession] = [useNaming(), useConfirm(), useNewSession()]
  // Without what tells it apart from its namesakes.
  const current = useLive(({ projects }) => projects.find((project) => project.id === id)?.name)
  const move = useAction((space: string | null) => api.projects.update({ id, space }), useProblemToast())
  const rename = () =>
    askName({
      title: t('project.rename'),
      hint: t('project.hint'),
      current,
      save: (name) => api.projects.update({ id, name }),
    })
  const remove = () =>
    confirm({
      title: t('project.removeTitle', { name }),
      text: t('project.removeText'),
      submit: t('project.remove'),
      danger: true,
      act: () => api.projects.remove({ id }),
    })
  const places = [...spaces, { id: null, name: t('space.none') }].map((space) => ({
    icon: space.id ? Fence : CircleDashed,
    label: space.name,
    checked: space.id === spaceId,
    onPick: () => move.run(space.id),
  }))
  return (
    <Options
      label={t('project.menu', { name })}
      items={[
        { icon: Plus, label: t('session.new'), onPick: () => newSession({ project }) },
        { icon: Pencil, label: t('project.rename'), onPick: rename },
        { icon: Trash2, label: t('project.remove'), danger: true, onPick: remove },
      ]}
      options={spaces.length > 0 ? { label: t('space.label'), items: places } : undefined}
    />
  )
}

export function SpaceFilter({
  spaces,
  spaceId,
  onChange,
}: {
  spaces: Space[]
  spaceId: string | null
  onChange(id: string): void
}) {
  const { t } = useTranslation()
  const choices = [{ id: '', name: t('space.all') }, ...spaces]
  return (
    <select
      aria-label={t('space.label')}
      className="field-sizing-content h-7 min-w-0 max-w-44 cursor-pointer truncate rounded-md bg-surface px-1.5 font-medium text-sm text-soft pointer-coarse:h-11 hover:bg-press"
      value={spaceId ?? ''}
      onChange={({ target }) => onChange(target.value)}
    >
      {choices.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  )
}
