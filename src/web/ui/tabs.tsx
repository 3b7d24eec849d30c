import { Tabs } from '@base-ui/react/tabs'
import type { ReactNode } from 'react'

interface Props<Tab> {
  tabs: readonly Tab[]
  value: Tab
  label(tab: Tab): ReactNode
  onChange(tab: Tab): void
  /** The open tab's content. */
  children: ReactNode
}

export function TabView<Tab extends string>({ tabs, value, label, onChange, children }: Props<Tab>) {
  return (
    <Tabs.Root value={value} onValueChange={onChange} className="flex min-h-11 min-w-0 flex-1 flex-col">
      <Tabs.List className="flex shrink-0 gap-5 overflow-x-auto px-4 shadow-[inset_0_-1px_var(--color-line)] md:px-5">
        {tabs.map((tab) => (
          <Tabs.Tab
            key={tab}
            value={tab}
            className="flex h-10 pointer-coarse:h-11 shrink-0 items-center gap-1.5 border-y-2 border-y-[transparent] font-medium text-faint text-sm -outline-offset-2 hover:text-ink aria-selected:border-b-accent aria-selected:text-ink"
          >
            {label(tab)}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel
        key={value}
        value={value}
        tabIndex={-1}
        className="flex min-h-0 flex-1 flex-col overflow-clip outline-none"
      >
        {children}
      </Tabs.Panel>
    </Tabs.Root>
  )
}
