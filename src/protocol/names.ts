/** What a name must be once it is in its normal form. The schemas hold to these, and forms check them first. */
export const CHANNEL_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u
export const HANDLE = /^[a-z](?:[a-z\d_-]*[a-z\d])?$/

/** Of the name of a person, machine, token, project or space. */
export const LABEL_LENGTH = 80
