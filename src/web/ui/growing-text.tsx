import type { ComponentProps } from 'react'

/** A text box that is as tall as its text. */
export function GrowingText(props: ComponentProps<'textarea'> & { value: string }) {
  return (
    <div className="grid max-h-[40dvh] overflow-y-auto *:wrap-anywhere *:col-start-1 *:row-start-1 *:whitespace-pre-wrap *:px-3.5 *:pt-3 *:pb-1 pointer-coarse:text-[1rem]">
      {/* An unseen copy of the text gives the box its height. */}
      <div aria-hidden className="invisible before:content-[attr(data-text)]" data-text={`${props.value} `} />
      <textarea
        rows={1}
        className="resize-none overflow-hidden outline-none placeholder:whitespace-nowrap placeholder-shown:mask-r-from-[calc(100%-3rem)] placeholder-shown:mask-r-to-[calc(100%-0.875rem)]"
        {...props}
      />
    </div>
  )
}

export function focusAt(box: HTMLTextAreaElement | null, caret = box?.value.length ?? 0) {
  box?.focus({ preventScroll: true })
  box?.setSelectionRange(caret, caret)
}
