/** Stated limits, all far above real use. Lengths are in UTF-16 units unless they say characters. */
export const limits = {
  messageLength: 100_000,
  instructionsLength: 20_000,
  topicLength: 500,
  titleLength: 200,
  channelNameLength: 60,
  handleLength: 32,
  queryLength: 500,
  bodyBytes: 1_000_000,
  attachments: 20,
  attachmentBytes: 50_000_000,
  /** What an agent is shown of its channel. */
  contextMessages: 12,
  contextCharacters: 600,
} as const
