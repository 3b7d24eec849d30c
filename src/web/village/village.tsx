import { Minus, Plus, Scan } from 'lucide-react'
import { useEffect, useLayoutEffect, useRef, useState } from 'react'
import { IconButton } from '../ui/button.tsx'
import type { Size } from './geometry.ts'
import { pinAt, tallestBubble } from './pins.ts'
import type { VillageProps } from './props.ts'
import { Signs } from './signs.tsx'
import { createStage, type Stage } from './stage.ts'
import { useScene } from './use-scene.ts'

const floating = 'invisible absolute top-0 left-0 rounded-xl bg-raised shadow-float'

/** A bubble of this height shows the start of a request together with its buttons. */
const ROOMY = 160

function Picture({ root, view, ...props }: VillageProps & { root: HTMLElement; view: Size }) {
  const { text, focusRequest } = props
  const scene = useScene(props, view.w < 560 && view.h > view.w)
  const canvas = useRef<HTMLCanvasElement>(null)
  const stage = useRef<Stage>(null)
  const [hoveredId, onHover] = useState<string | null>(null)

  useLayoutEffect(() => {
    if (!canvas.current) return
    const script = { ...props, scene, view, onHover }
    stage.current ??= createStage(root, canvas.current, script)
    stage.current.update(script)
  })
  useLayoutEffect(
    () => () => {
      stage.current?.close()
      stage.current = null
    },
    [],
  )

  const { id: focusId, nonce } = focusRequest ?? {}
  useEffect(() => {
    if (focusId && nonce !== undefined) stage.current?.focus(focusId)
  }, [focusId, nonce])

  const [first] = scene.line
  const hovered = scene.parts.get(hoveredId ?? '')
  return (
    <>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={text.label}
        className="absolute inset-0 size-full cursor-grab touch-none text-[light-dark(#fff,#000)] -outline-offset-2 active:cursor-grabbing"
      />
      {first && (
        <div
          key={first.buddy.id}
          data-bubble
          // The next in line takes this place, and must not get the second half of a double click.
          onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}
          {...pinAt(first.trail[0] ?? scene.layout.square.desk)}
          className={`${floating} z-10 w-max max-w-[calc(100%-16px)] ring-2 ring-wait-fill`}
        >
          <svg
            aria-hidden
            viewBox="0 0 24 40"
            preserveAspectRatio="none"
            className="pointer-events-none absolute top-full left-(--tail-x) h-(--tail) w-6 -translate-x-2 overflow-visible fill-raised stroke-2 stroke-wait-fill"
          >
            <path d="M0 0Q9 14 8 40 18 20 22 0" vectorEffect="non-scaling-stroke" strokeLinejoin="round" />
          </svg>
          <div
            data-roomy={tallestBubble(view) >= ROOMY || undefined}
            className="overflow-y-auto overscroll-contain rounded-xl"
            style={{ maxHeight: tallestBubble(view) }}
          >
            {props.renderFirstInLine(first.buddy, first.turn)}
          </div>
        </div>
      )}
      <Signs
        scene={scene}
        spaces={props.spaces}
        text={text}
        ownerId={props.ownerId}
        hostName={props.hostName}
        onNewSession={props.onNewSession}
        renderWork={props.renderWork}
      />
      {hovered && (
        <div key={`card ${hoveredId}`} data-card className={`${floating} pointer-events-none z-20 w-max max-w-72`}>
          {props.renderHover(hovered.buddy)}
        </div>
      )}
      <div className="absolute right-3 bottom-3 z-10 flex rounded-lg bg-raised p-0.5 shadow-float">
        <IconButton label={text.zoomOut} icon={Minus} onClick={() => stage.current?.gestures.zoom(Math.SQRT1_2)} />
        <IconButton label={text.zoomIn} icon={Plus} onClick={() => stage.current?.gestures.zoom(Math.SQRT2)} />
        <IconButton label={text.fit} icon={Scan} onClick={() => stage.current?.gestures.fit()} />
      </div>
    </>
  )
}

/** Fills its parent, which must have a height. */
export function Village(props: VillageProps) {
  const [root, setRoot] = useState<HTMLElement | null>(null)
  const [view, setView] = useState<Size | null>(null)
  useLayoutEffect(() => {
    if (!root) return
    const observer = new ResizeObserver(() => {
      if (root.clientWidth && root.clientHeight) setView({ w: root.clientWidth, h: root.clientHeight })
    })
    observer.observe(root)
    return () => observer.disconnect()
  }, [root])
  return (
    <section ref={setRoot} aria-label={props.text.label} className="relative isolate size-full overflow-clip">
      {root && view && <Picture {...props} root={root} view={view} />}
    </section>
  )
}
