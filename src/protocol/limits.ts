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
  /** Each can be wrong, and the account of that is many times its size. */
  bodyValues: 10_000,
  /** Of a call that needs no token. */
  signInBodyBytes: 10_000,
  /** Arrays and objects within each other, in a body or a provider's line. */
  jsonDepth: 200,
  /** A line of a provider's stream or of an export. */
  lineLength: 64_000_000,
  /** Marks can be piled on one letter without end. Past this they count as another character. */
  characterLength: 64,
  /** Quotes, lists, brackets and emphasis within each other. */
  markdownDepth: 64,
  /** Notices about the handles in one message. */
  missNotices: 10,
  /** Of one person. */
  schedules: 100,
  attachments: 20,
  attachmentBytes: 50_000_000,
  /** Files are stored, and cross a link, in pieces of about this size. */
  pieceBytes: 512 * 1024,
  /** What an agent is shown of its channel. */
  contextMessages: 12,
  contextCharacters: 600,
  /** Of its task's earlier mentions and replies, and of the messages whose attachments it gets. */
  historyMessages: 50,
  /** The files that are named for one conflict. */
  conflictFiles: 20,
  /** In a minute. A text counts once for every `lengthPerCount` that it has begun. */
  perMinute: { posts: 10_000, uploads: 200, sockets: 1000, toolCalls: 1000, wrongCodes: 60, terminalFrames: 50_000 },
  lengthPerCount: 1000,
} as const
