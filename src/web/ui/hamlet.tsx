const wall = 'light-dark(#fffaf0, #3a362e)'
const shade = 'light-dark(#eadfc8, #2c2923)'
const pane = 'light-dark(#f0b64a, #ffcb66)'
const leaf = 'light-dark(#5f9e74, #2f5a43)'

function Cottage({ x, y, scale = 1, roof }: { x: number; y: number; scale?: number; roof: string }) {
  return (
    <g transform={`translate(${x} ${y}) scale(${scale})`} strokeLinejoin="round">
      <rect x="21" y="-54" width="7" height="14" rx="1" style={{ fill: shade }} />
      <path d="M14 0v-25h28V0z" style={{ fill: shade }} />
      <path d="M-18 0v-25L0-44l18 19V0z" style={{ fill: wall }} />
      <path
        d="M0-45h25l20 21H20zl-21 21"
        strokeWidth="3.5"
        strokeLinecap="round"
        style={{ fill: roof, stroke: roof }}
      />
      <path d="M-5 0v-11a5 5 0 0 1 10 0V0z" style={{ fill: roof }} />
      <circle cy="-27" r="3" style={{ fill: pane }} />
      <rect x="26" y="-16" width="8" height="8" rx="1.5" style={{ fill: pane }} />
    </g>
  )
}

function Tree({ x, y, scale = 1 }: { x: number; y: number; scale?: number }) {
  return (
    <g transform={`translate(${x} ${y}) scale(${scale})`}>
      <path d="M0-44c8 0 13 14 13 23a13 13 0 0 1-26 0c0-9 5-23 13-23" style={{ fill: leaf }} />
      <path
        d="M0 0v-22m0 8 5-5"
        strokeWidth="2"
        strokeLinecap="round"
        style={{ stroke: 'light-dark(#3f6b4e, #1d3a2b)' }}
      />
    </g>
  )
}

/** The picture of empty and welcoming screens. In the dark theme it is dusk, with lit windows. */
export function Hamlet({ className }: { className: string }) {
  return (
    <svg aria-hidden viewBox="0 0 320 124" className={className}>
      <circle cx="238" cy="26" r="13" style={{ fill: 'light-dark(#f8d98f, #d9d3bd)' }} />
      <path d="M34 102C70 44 130 42 176 66c44-18 88-4 112 36z" style={{ fill: 'light-dark(#dde7cf, #1f2a22)' }} />
      <ellipse cx="160" cy="104" rx="156" ry="19" style={{ fill: 'light-dark(#c3dab4, #26382c)' }} />
      <path
        d="M146 103c2 7-14 10-12 19.7q12 .4 26 .3c-8-8 0-13-4-20z"
        style={{ fill: 'light-dark(#efe3c6, #443f33)' }}
      />
      <Tree x={116} y={92} scale={0.9} />
      <Cottage x={70} y={99} scale={0.78} roof="light-dark(#6a8fc7, #43608f)" />
      <Cottage x={228} y={98} scale={0.7} roof="light-dark(#3f8a66, #2f6b4e)" />
      <Cottage x={151} y={104} scale={1.18} roof="light-dark(#d6764a, #9c5636)" />
      <Tree x={38} y={106} scale={0.8} />
      <Tree x={274} y={107} />
      <Tree x={294} y={107} scale={0.55} />
    </svg>
  )
}
