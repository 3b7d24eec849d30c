import type { ReactNode } from 'react'
import type { SessionStatus } from '../../protocol/session-state.ts'
import type { Buddy, Project, Space } from '../../protocol/village.ts'

/** Everything that the village says, already translated. */
export interface VillageText {
  /** Names the picture to a screen reader. */
  label: string
  /** On the desk's sign, such as "Your desk". */
  desk: string
  /** On the sign of an empty village's one plot, such as "Room for a project". */
  vacant: string
  zoomIn: string
  zoomOut: string
  fit: string
  newSession: (projectName: string) => string
  /** How many of a project's buddies are done, such as "3 at home". */
  atHome: (count: number) => string
  /** Stands in for the task of a buddy that has none. */
  status: (status: SessionStatus) => string
}

export interface VillageProps {
  /** Without the hidden ones. */
  buddies: Buddy[]
  projects: Project[]
  spaces: Space[]
  /** The desk's order, as buddy ids. A hidden buddy keeps its number, and is not drawn. */
  queue: string[]
  selectedId: string | null
  /** Shows only this space's plots. The line at the desk stays whole. */
  spaceId: string | null
  /** Pans to a buddy whenever `nonce` changes. */
  focusRequest: { id: string; nonce: number } | null
  /** Gets null for a click on open land. */
  onSelect: (id: string | null) => void
  onNewSession: (projectId: string) => void
  /** Whose village it is. Only their projects offer a new session. */
  ownerId: string
  /** Names a machine, where there are several. */
  hostName: (hostId: string) => string | undefined
  /** The question with its buttons, about 340 px wide. The village draws the speech bubble around it. */
  renderFirstInLine: (buddy: Buddy, turn: number) => ReactNode
  /** The village draws the card around it. */
  renderHover: (buddy: Buddy) => ReactNode
  /** What of a project's work waits for a review. It goes on the project's sign. */
  renderWork?: (projectId: string) => ReactNode
  text: VillageText
}
