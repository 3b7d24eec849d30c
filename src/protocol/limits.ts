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
  /** Each value can fail validation, and the error for a value is many times its size. */
  bodyValues: 10_000,
  /** For a call that needs no token. */
  signInBodyBytes: 10_000,
  /** How deeply arrays and objects may nest, in a request's body or a line from a provider. */
  jsonDepth: 200,
  /** A line of a provider's stream or of an export. */
  lineLength: 64_000_000,
  /** Any number of combining marks can follow one letter. Beyond this length they count as another character. */
  characterLength: 64,
  /** How deeply quotes, lists, brackets and emphasis may nest. */
  markdownDepth: 64,
  /** Notices about the handles in one message. */
  missNotices: 10,
  /** Of one person. */
  schedules: 100,
  attachments: 20,
  /** Different emoji under one message. */
  reactions: 30,
  attachmentBytes: 50_000_000,
  /** Files are stored, and cross a link, in pieces of about this size. */
  pieceBytes: 512 * 1024,
  /** What an agent is shown of its channel. */
  contextMessages: 12,
  contextCharacters: 600,
  /**
   * How many of its task's earlier mentions and replies an agent is shown, and from how many messages it gets
   * attachments.
   */
  historyMessages: 50,
  /** The files that are named for one conflict. */
  conflictFiles: 20,
  /** Rates per minute. A text counts as its length divided by `lengthPerCount`, rounded up. */
  perMinute: { posts: 10_000, uploads: 200, sockets: 1000, toolCalls: 1000, wrongCodes: 60, terminalFrames: 50_000 },
  lengthPerCount: 1000,
} as const
