import { Tooltip } from '@base-ui/react/tooltip'

export function TooltipPopup({ anchor, text }: { anchor: Element; text: string }) {
  return (
    <Tooltip.Root open>
      <Tooltip.Portal>
        <Tooltip.Positioner anchor={anchor} sideOffset={6} className="pointer-events-none z-50">
          <Tooltip.Popup
            aria-hidden
            className="max-w-72 animate-fade rounded-md bg-ink px-2 py-1 font-medium text-surface text-xs"
          >
            {text}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  )
}
