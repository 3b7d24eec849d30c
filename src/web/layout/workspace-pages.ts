import { ChartColumn, HardDrive, Settings } from 'lucide-react'

/** The pages about the workspace as a whole, for the sidebar's foot and the palette. */
export const workspacePages = [
  { href: '/usage', title: 'usage.title', icon: ChartColumn },
  { href: '/storage', title: 'storage.title', icon: HardDrive },
  { href: '/settings', title: 'settings.title', icon: Settings },
] as const
