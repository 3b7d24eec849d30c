import { createContext, Fragment, type ReactNode, use, useCallback, useState } from 'react'

type Render = (close: () => void) => ReactNode

const OverlayContext = createContext<(render: Render) => void>(() => {})

/** Opens a sheet in place of any other. It outlives its opener, which may be a row that scrolls out of a list. */
export const useOverlay = () => use(OverlayContext)

export function OverlayProvider({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState<{ render: Render; key: number } | null>(null)
  const show = useCallback((render: Render) => setOpen((before) => ({ render, key: (before?.key ?? 0) + 1 })), [])
  return (
    <OverlayContext value={show}>
      {children}
      {open && <Fragment key={open.key}>{open.render(() => setOpen((now) => (now === open ? null : now)))}</Fragment>}
    </OverlayContext>
  )
}
